// One statement to a line. Each starts from graph.cypher, and its rows and the graph that it leaves are compared.
CREATE (n:New:Other {id: 'x', name: 'N', title: 't', type: 1, gone: null, day: $day, list: [1.5, 2.0]}) RETURN n
CREATE (a:New $map)-[r:R {id: 2}]->(a)<-[:S]-(:New) RETURN a, r, startNode(r).title
CREATE p = (:New {i: 1})-[:R]->(:New {i: 2}) RETURN p
CREATE (n:New {name: $hostile}) WITH n MATCH (m {name: $hostile}) RETURN m.name, elementId(m) = elementId(n)
UNWIND $rows AS row CREATE (n:New) SET n = row RETURN n
MATCH (a:Admin), (b {name: 'Ben'}) CREATE (a)-[:KNOWS {weight: 1}]->(b)
MATCH (n:Person) CREATE (:Person {name: n.name + '2'}) RETURN count(*)
MATCH (n:Admin) SET n.id = 8, n.name = 'Anna', n.title = n.type, n.age = 34.0, n.score = null RETURN n
MATCH (n:Person) SET n.age = n.age + 1 RETURN n.age
MATCH (n {name: 'Cai'}) SET n.active = 1, n[$key] = 'C'
MATCH (n:Admin) SET n += {age: null, id: 'new', more: [true]} RETURN n
MATCH (n:Admin) SET n = {id: 1} RETURN n, n.name
MATCH (a:Admin), (b {name: 'Ben'}) SET b = a RETURN b
MATCH (a:Admin), (b {name: 'Ben'}) SET b += properties(a)
MATCH (a:Admin) CREATE (b:New) SET b = properties(a) RETURN b
MATCH (n:Admin) SET n:New:`Odd one` REMOVE n:Person, n.name, n.id RETURN n
MATCH (n:City) REMOVE n:City WITH count(*) AS done MATCH (m:City) RETURN count(m)
MATCH ()-[r:KNOWS {weight: 2}]->() SET r.weight = 20, r.id = 'x', r.type = 'y' RETURN r
MATCH ()-[r:WORKS_AT]->() SET r = {only: 1} RETURN r
MATCH ()-[r:WORKS_AT]->() REMOVE r.since
MATCH (a)-[r:WORKS_AT]->(b) CREATE (a)-[q:EMPLOYED]->(b) SET q = properties(r) DELETE r RETURN q
MATCH (a)-[r:KNOWS]->(b) CREATE (a)-[q:KNOWS]->(b) SET q += r
MATCH (a)-[r:IN]->(b) WITH a, b, collect(r) AS old UNWIND old AS r CREATE (a)-[q:IN]->(b) SET q += properties(r)
MATCH ()-[r:KNOWS {weight: 1}]->() DELETE r
MATCH (a)-[r:IN]->(b) DELETE r CREATE (b)-[:IN]->(a)
MATCH (n:Admin) DETACH DELETE n RETURN count(*)
MATCH (n:Case) DELETE n CREATE (:Case {name: 'again'})
MATCH (n:City)-[r]-() DELETE n, r
MATCH p = (:Link {i: 0})-[:NEXT*14]->() DELETE p
MATCH (n:City) WITH collect(n) AS all DETACH DELETE all[0], all[1]
MATCH (n:Company) WITH collect(n) AS all FOREACH (n IN all | DETACH DELETE n)
MATCH (n) DETACH DELETE n
OPTIONAL MATCH (n:Nope) SET n.x = 1, n:New DETACH DELETE n
CREATE (n:New)-[:R]->(m:New) DETACH DELETE n
MERGE (n:Person {name: 'Ana'}) ON CREATE SET n.made = true ON MATCH SET n.found = true, n:Seen RETURN n
MERGE (n:Person {name: 'Eli', id: 7}) ON CREATE SET n.made = true, n += $map ON MATCH SET n.found = true RETURN n
MERGE (n:Company {id: 'c1'}) RETURN n.name
MERGE (n {age: 34}) RETURN n.name
MERGE (n:City) RETURN count(*)
UNWIND ['a', 'b', 'a'] AS name MERGE (n:New {name: name}) ON CREATE SET n.times = 1 ON MATCH SET n.times = n.times + 1
MATCH (a:Admin), (b:Person) MERGE (a)-[r:KNOWS]->(b) ON CREATE SET r.weight = 0 RETURN b.name, r.weight
MATCH (a:Admin), (b {name: 'Ben'}) MERGE (a)-[r:KNOWS {weight: 9}]->(b) RETURN r
MATCH (a:Admin), (b:Person) WHERE a <> b MERGE (a)-[r:KNOWS]-(b) ON MATCH SET r.seen = true RETURN b.name, r.weight
MATCH (a:City), (b:City) WHERE a <> b MERGE (a)-[:NEAR]-(b) WITH count(*) AS rows MATCH ()-[r:NEAR]->() DELETE r RETURN rows, count(r)
MATCH (a:Admin) MERGE (a)-[:OWNS]->(b:New {name: 'bike'}) RETURN b
MATCH (a:Person) MERGE (a)-[r:WORKS_AT]->(c:Company {name: 'Acme'}) ON CREATE SET c.made = a.name ON MATCH SET r.found = true RETURN a.name, c, r
UNWIND [1, 1, 2] AS i MATCH (a:Admin) MERGE (a)<-[:OF]-(b:New {i: i}) ON CREATE SET b.times = 1 ON MATCH SET b.times = b.times + 1
MERGE p = (a:New {i: 1})-[:R]->(:New {i: 2})-[:R]->(:New) RETURN p
MERGE (a:Admin)-[:WORKS_AT]->(c) RETURN *
MERGE (a:New {i: 1}) MERGE (a)-[:R]->(b:New {i: 2}) MERGE (b)-[:R]->(a) MERGE (a)-[:R]->(c:New {i: 2}) RETURN b = c
MATCH (a:Admin) FOREACH (name IN ['x', 'y', 'x'] | MERGE (t:New {name: name}) MERGE (a)-[:TAGGED]->(t))
MATCH p = (:Link {i: 0})-[:NEXT*2]->() FOREACH (n IN nodes(p) | SET n.seen = true, n:Seen) FOREACH (r IN relationships(p) | SET r = {seen: 1})
MATCH (a:Company) WITH collect(a) AS all UNWIND all AS a MATCH (b:Admin) MERGE (b)-[:LIKES]->(a) SET a += {liked: true}
MATCH (n:Company) WITH collect(n) AS both FOREACH (n IN both | SET n.size = 0) WITH both RETURN size(both)
MATCH (n:Admin) WITH n, collect(n) AS all FOREACH (m IN all | SET m.age = 0, m:Seen) RETURN n, n.age, properties(n), size(labels(n)), all
MATCH (n:Admin)-[r:WORKS_AT]->() WITH n, r FOREACH (i IN [1] | SET r.since = i) RETURN r, r.since, properties(r)
// Neo4j refuses these too.
MATCH (n:Admin) DELETE n
MERGE (n:New {name: null})
MATCH (a:Admin) MERGE (a)-[:R]->(:New {name: a.nope})
OPTIONAL MATCH (a:Nope) CREATE (a)-[:R]->(:New)
MATCH (a:Admin) CREATE (a:New)
CREATE (:New)-[:R]-(:New)
CREATE (:New)-[]->(:New)
UNWIND [1, 0] AS i CREATE (:New {i: 1 / i})
