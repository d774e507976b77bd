// One query to a line, over graph.cypher. The parameters are in test_differential.py.
MATCH (n) RETURN n
MATCH ()-[r]->() RETURN r
MATCH (n) RETURN count(n), count(n.name), count(DISTINCT n.age > 30)
MATCH (n) RETURN n.id, n.name, n.title, n.type, n.label, n.node_type, n.updated_at, n.date
MATCH ()-[r:WORKS_AT]->() RETURN r.id, r.type, r.title, r.connection_type, r.confidence, type(r)
MATCH (n:Person) RETURN properties(n), n {.*}, n {.name, .nope, twice: n.age * 2} AS some, n {.*, extra: 1} AS more
MATCH (n) UNWIND keys(n) AS key RETURN key, n[key]
MATCH ()-[r]->() UNWIND keys(r) AS key RETURN key, r[key], properties(r), r {.*}
MATCH (n) UNWIND labels(n) AS label RETURN label, count(*), max(size(labels(n)))
MATCH (n:Person) RETURN n['name'], n[$key], n.`odd key`, size(keys(n))
MATCH (n {id: 'c1'}) RETURN n.name
MATCH (n {id: 7}) RETURN n.name
MATCH (n {age: 34}) RETURN n.name
MATCH (n:Person) WHERE n.age = 34.0 RETURN n.name
MATCH (n:Person) WHERE n.age IN [34, null] RETURN n.name
MATCH (n {nope: 1}) RETURN n
MATCH (n {name: null}) RETURN n
MATCH (n:Nope) RETURN count(n)
MATCH (n {tags: ['a', 'b']}) RETURN n.name
MATCH (n {name: $name}) RETURN n.age
MATCH (n {name: 'D\'ee'}) RETURN n.seen, n.seen.year, n.seen > datetime('2026-01-01T00:00:00Z')
MATCH (n {name: 'Øslo 😀'}) RETURN size(n.name), toUpper(n.name), n:`Big Place`
MATCH (n:Person:Admin) RETURN n.name
MATCH (n:Admin|City) RETURN n.name
MATCH (n:Person&!Admin) RETURN n.name
MATCH (:!Link) RETURN count(*)
MATCH (n:$($label)) RETURN n.name
MATCH (n) WHERE n:City OR n:Company RETURN n.name, n:City
MATCH (end:Case) RETURN end.name AS start
MATCH (n:Person WHERE n.age > 30)-[r:WORKS_AT WHERE r.since > 2020]->(c) RETURN n.name, c.name
MATCH (a)-[:`lives-in`]->(b) RETURN a.name, b.name
MATCH (a)-[r:WORKS_AT|IN]->(b) RETURN a.name, type(r), b.name
MATCH (a)-[r]->(b) WHERE type(r) = 'IN' OR r:WORKS_AT RETURN a.name, b.name
MATCH (a)-[r]->(b) WHERE type(r) IN ['IN'] AND 'City' IN labels(b) RETURN a.name
MATCH (a)-[r:KNOWS]-(b) RETURN a.name, r.weight, b.name
MATCH (a)-[:KNOWS]->(a) RETURN a.name
MATCH (a)-[:KNOWS]-() RETURN a.name, count(*)
MATCH (a)<--(b:Person) RETURN a.name, b.name
MATCH (a)-[:WORKS_AT {since: 2019}]->() RETURN a.name
MATCH (a)-[{type: 'full'}]->() RETURN a.name
MATCH (a)-[:WORKS_AT]->(c)<-[:WORKS_AT]-(b) RETURN a.name, b.name
MATCH (a)-[:WORKS_AT]->(c), (b)-[:WORKS_AT]->(c) RETURN a.name, b.name
MATCH (a)-[:WORKS_AT]->(c) MATCH (b)-[:WORKS_AT]->(c) RETURN a.name, b.name
MATCH (a)-[:KNOWS]->(b)-[:KNOWS]->(c)-[:KNOWS]->(a) RETURN a.name, count(*)
MATCH (a:Person), (b:Person {age: a.age}) WHERE a <> b RETURN a.name, b.name
MATCH (a:Person) MATCH (b {name: toUpper(left(a.name, 1)) + substring(a.name, 1)}) RETURN b.name
MATCH (a:Link {i: 0})-[:NEXT*]->(b) RETURN count(b), max(b.i)
MATCH (a:Link {i: 0})-[:NEXT*12..]->(b) RETURN b.i
MATCH (a:Link {i: 3})-[:NEXT*0..2]-(b) RETURN b.i
MATCH (a:Link {i: 3})-[:NEXT*2]->(b) RETURN b.i
MATCH (a:Link {i: 3})-[:NEXT]->{1,2}(b) RETURN b.i
MATCH (a:Link {i: 1})-[:NEXT]->+(b) RETURN count(*)
MATCH (a {name: 'Ana'})-[:KNOWS*]->(b) RETURN b.name, count(*)
MATCH (a {name: 'Ana'})-[:KNOWS*1..3]-(b) RETURN DISTINCT b.name
MATCH (a {name: 'Ana'})-[:KNOWS*2..]->(b) RETURN count(DISTINCT b)
MATCH (a {name: 'Ana'})-[rs:KNOWS*1..2]->(b) RETURN [r IN rs | r.weight], size(rs), b.name
MATCH (a)-[:KNOWS*1..2 {weight: 3}]->(b) RETURN a.name, b.name
MATCH p = (a {name: 'Cai'})-[*1..2]-(b:Company) RETURN p, length(p)
MATCH p = (:Person)-[:WORKS_AT]->()-[:IN]->() RETURN [n IN nodes(p) | n.name], [r IN relationships(p) | type(r)]
MATCH p = (:Admin)-[:WORKS_AT]->() RETURN [n IN nodes(p) WHERE n:Company | n {.name}], [n IN nodes(p) | n {.*}]
MATCH p = (:Admin)-[:WORKS_AT]->() RETURN head(nodes(p)).name, last(nodes(p)):Company, nodes(p)[1].id, relationships(p)[0].type
MATCH p = (:Admin)-[:WORKS_AT]->() UNWIND nodes(p) AS n RETURN n.name, n.title, size(keys(n)), size(labels(n)), properties(n)
MATCH p = (a {name: 'Ana'})-[:KNOWS*]->() WHERE all(r IN relationships(p) WHERE r.weight > 1) RETURN length(p)
MATCH p = shortestPath((a:Link {i: 0})-[:NEXT*]->(b:Link {i: 14})) RETURN length(p)
MATCH (a {name: 'Ben'}), (b:City), p = shortestPath((a)-[*..5]-(b)) RETURN b.name, length(p)
MATCH (a {name: 'Ana'}), (b {name: 'Cai'}) MATCH p = allShortestPaths((a)-[:KNOWS*]->(b)) RETURN [r IN relationships(p) | r.weight]
MATCH (a {name: 'Ana'}), (b {name: 'Ben'}) MATCH p = shortestPath((a)-[:KNOWS|WORKS_AT*]-(b)) WITH p WHERE length(p) = 1 RETURN length(p)
MATCH (a {name: 'Ana'}), (b:Case) OPTIONAL MATCH p = shortestPath((a)-[*]-(b)) RETURN p
MATCH (c:Company)<-[r]-() WITH r MATCH (a)-[r]->(b) RETURN a.name, b.name
MATCH ()-[r:WORKS_AT]->() RETURN startNode(r), endNode(r).name, labels(endNode(r))
MATCH (a {name: 'Ben'})-[r]-() RETURN startNode(r) = a, CASE WHEN startNode(r) = a THEN endNode(r) ELSE startNode(r) END
MATCH p = ()-[:IN]->() RETURN [r IN relationships(p) | [startNode(r).name, endNode(r)]]
MATCH (n:Person) OPTIONAL MATCH (n)-[r:WORKS_AT]->(c) RETURN n.name, c, type(r), labels(c), size(keys(r)), c {.name} AS named, startNode(r), c:Company
MATCH (n:Person) OPTIONAL MATCH (n)-[:WORKS_AT]->(c) WHERE c.size > 5 RETURN n.name, c.name
MATCH (n:Person) OPTIONAL MATCH (n)-[:WORKS_AT]->(c) OPTIONAL MATCH (c)-[:IN]->(t) RETURN n.name, t.name
MATCH (n:Person) OPTIONAL MATCH (n)-[:WORKS_AT]->(c) MATCH (c)-[:IN]->(t) RETURN n.name, t.name
MATCH (n:Person) OPTIONAL MATCH (n)-[:KNOWS]->(m) RETURN n.name, count(m), count(*), count(DISTINCT m)
OPTIONAL MATCH (n:Nope) RETURN n, n.name, elementId(n), properties(n)
MATCH (n:Person) WHERE (n)-[:WORKS_AT]->(:Company {name: 'Acme'}) RETURN n.name
MATCH (n:Person) WHERE NOT (n)-[:WORKS_AT]->() RETURN n.name
MATCH (n:Person) RETURN n.name, exists((n)-[:WORKS_AT]->()), COUNT { (n)-[:KNOWS]-() }
MATCH (n:Person) WHERE EXISTS { MATCH (n)-[:WORKS_AT]->(c) WHERE c.size < 5 RETURN c } RETURN n.name
MATCH (n:Person) WHERE EXISTS { (m:Person) WHERE m.age < n.age } RETURN n.name
MATCH (n:Person) RETURN n.name, [(n)-[:WORKS_AT]->(c) WHERE c.size > 1 | c {.name}], COLLECT { MATCH (n)-[:WORKS_AT]->(c) RETURN c.name }
MATCH (n:Person) RETURN n.name, [p = (n)-[:WORKS_AT]->() | length(p)], [(n)-[r:WORKS_AT]->(c) | [c {.*}, properties(r)]]
MATCH (n:Person) RETURN n.name ORDER BY n.age DESC, n.name SKIP 1 LIMIT $two
MATCH (n:Person) RETURN n.name AS n ORDER BY n DESC
MATCH (n:Person) RETURN n.name, n.score ORDER BY n.score, n.name
MATCH (n:Person)-[:WORKS_AT]->(c) RETURN c.name, count(*) ORDER BY count(*) DESC, c.name
MATCH (n:Person)-[:WORKS_AT]->(c) RETURN c.name, sum(n.age) AS total ORDER BY toLower(c.name) DESC
MATCH (n:Person)-[:WORKS_AT]->(c) RETURN c, count(n) + 1 AS more ORDER BY c.size
MATCH (n:Person) RETURN DISTINCT n.active ORDER BY n.active
MATCH (n:Person) WITH n ORDER BY n.name DESC LIMIT 3 RETURN collect(n.name)
MATCH (n:Person) WITH n ORDER BY n.name LIMIT 2 WHERE n.age < 30 RETURN n.name
MATCH (n:Person) WITH n.name AS name WHERE n.age > 30 RETURN name
MATCH (n:Person) WITH n AS m MATCH (m)-[:WORKS_AT]->(c) RETURN m {.*}, c.name
MATCH (n:Person)-[:KNOWS]->(m) WITH n, count(m) AS known WHERE known > 1 RETURN n {.*}, n {.name, known} AS some
MATCH (n:Person)-[:KNOWS]->(m) RETURN n.name, round(avg(m.age)), size(collect(m)), {most: max(m.age)}, collect(m.name)[0]
MATCH (n:Person)-[:KNOWS]->(m) RETURN n.name, [x IN collect(m) | x.name], head(collect(m)).name, CASE WHEN count(*) > 1 THEN 'many' END
MATCH (n:Person)-[:KNOWS]->(m) WITH n, collect(m) AS known RETURN n.name, any(x IN known WHERE x.age < 30), n IN known
MATCH (n:Person) WITH collect(n) AS people UNWIND people AS p MATCH (p)-[:WORKS_AT]->(c) RETURN p.name, c.name, p {.name}
MATCH (n:Person)-[:KNOWS]->(m) RETURN n, [x IN collect(DISTINCT m) | n.name + x.name], toFloat(count(*)) / 2 AS half ORDER BY half, n.name
MATCH (n:Nope) RETURN count(*) > 0, coalesce(max(n.x), 0)
MATCH (n:Person) WITH {who: n} AS box RETURN box.who.name, box.who
MATCH (a:Company), (b:Company) WHERE elementId(a) < elementId(b) RETURN count(*)
MATCH (a:Admin) WITH elementId(a) AS id MATCH (b) WHERE elementId(b) = id RETURN b.name
MATCH ()-[r:IN]->() WITH elementId(r) AS id MATCH (a)-[q]->() WHERE elementId(q) = id RETURN a.name
MATCH ()-[r:IN]->() RETURN count(DISTINCT r)
MATCH (a:Company), (b:Company) RETURN a.name, b.name, properties(a) = properties(b)
MATCH (b:City), (a:Company) RETURN *
MATCH (n:Person) WITH *, 1 AS one RETURN DISTINCT one
MATCH (n:Person) RETURN min(n.age), sum(n.score), avg(n.age), stDev(n.age), percentileCont(n.age, 0.25), percentileDisc(n.score, 0.0)
MATCH (n:Nope) RETURN count(*), sum(n.x), avg(n.x), max(n.x), collect(n)
MATCH (n:Nope) RETURN n.x, count(*)
MATCH (n:City) RETURN n.name AS name UNION MATCH (n:City|Company) RETURN n.name AS name
MATCH (n:City) RETURN n.name UNION ALL MATCH (n:City) RETURN n.name
MATCH (c:Company) CALL (c) { MATCH (p)-[:WORKS_AT]->(c) RETURN p ORDER BY p.name LIMIT 1 } RETURN c.name, p.name, p {.*}
MATCH (c:Company) CALL { WITH c MATCH (c)--(x) RETURN count(x) AS degree } RETURN c.name, degree
CALL { MATCH (n:City) RETURN n UNION MATCH (n:Admin) RETURN n } RETURN n.name
CALL db.labels()
CALL db.relationshipTypes() YIELD relationshipType AS t WHERE t <> 'IN' RETURN t
UNWIND $rows AS row MATCH (n {name: row.name}) RETURN row, row.id, row.type, n.age
UNWIND [[1, 2], [], null, [3]] AS xs UNWIND xs AS x RETURN x
UNWIND [1, 'a', true, null, [1], 0.5, date('2020-01-01')] AS x RETURN x ORDER BY x
MATCH (n:Person) WHERE n.name STARTS WITH 'A' OR n.name ENDS WITH 'n' XOR n.name CONTAINS "'" RETURN n.name
MATCH (n:Person) WHERE n.name =~ '(?i)a\\w+' OR NOT n.active RETURN n.name
MATCH (n:Person) WHERE n.age <> 28 AND n.tags IS NOT NULL RETURN n.name, isEmpty(n.tags), 'a' IN n.tags
MATCH (n:Person) WHERE 27 < n.age <= 28 RETURN n.note, reverse(n.note), size(n.note)
MATCH (n:Person) RETURN n.name, n.age IS :: INTEGER, n.age IS NOT :: FLOAT, n.age IS :: INTEGER NOT NULL
MATCH (n:Admin) RETURN n.born.year, n.born + duration({months: 1}), duration.between(n.born, date('2026-05-06')).years, duration.inDays(n.born, $day).days
RETURN duration.between(date('2020-01-31'), date('2021-03-05')).days, date({year: 2026, month: 2}), $day, date.truncate('month', $day)
RETURN 1 + 2 * 3, 7 / 2, -7 / 2, 7 % 3, 2 ^ 3 ^ 2, -2 ^ 2, 1 - -1, 0x1F, 1e3, 1e21, 1.5e-7, .5, 1_000, -9223372036854775808
RETURN round(2.5), round(-2.5), round(2.345, 2), abs(-1), sign(-2), ceil(1.2), toInteger('12'), toFloat('x'), toString(1.0), e()
RETURN 'a' + 'b', 'a' + 1, [1] + [2], 'tab\there', "\u00e9\ud83d\ude00", 'a // b', split('a,b', ','), replace('aa', 'a', 'b'), trim(' a ')
RETURN null = null, null OR true, NOT null, null IN [1], 1 IN [], 1 = 1.0, 1 < 'a', coalesce(null, 2), nullIf(1, 1), NOT 1 = 2
RETURN [1, 2, 3][-1], [1, 2, 3][1..], [1, 2, 3][..$two], [1, 2, 3][3 - 2], range(0, 6, 3), tail([1]), reverse([1, 2]), [x IN [1, 2] WHERE x > 1]
RETURN reduce(total = 0, x IN [1, 2] | total + x), single(x IN [1, 2] WHERE x = 1), none(x IN [] WHERE true), [(1 IN [1])]
RETURN {id: 1, name: 2, labels: 3, properties: {start: 4}, year: 5}, keys({id: 1}), {a: {type: 1}}.a.type, $map, $map.title, $map[toLower('TITLE')]
WITH {a: 1, b: 2} AS m RETURN m {.a}, m {.*} AS whole, m = {b: 2, a: 1}, isEmpty(m), isEmpty({}), isEmpty('')
RETURN CASE 2 WHEN 1, 2 THEN 'low' ELSE 'high' END, CASE WHEN false THEN 1 END, timestamp() > 0, vector.similarity.cosine([1, 0], [0, 1])
match (`a b`:Admin) /* a comment */ return `a b`.name as `the ``name```, `a b` . age;
// Neo4j refuses these too.
MATCH (n) RETURN m
MATCH (n) WITH n.name AS name RETURN n
MATCH (n) RETURN n.name, n.name
MATCH (n) WITH n.name RETURN 1
MATCH (n)-[n]->() RETURN 1
MATCH (n)
MATCH (n) RETURN DISTINCT n.name ORDER BY n.age
MATCH (n) WHERE count(n) > 1 RETURN n
RETURN 1 AS a UNION RETURN 1 AS b
RETURN 1 / 0
RETURN 9223372036854775807 + 1
RETURN nope(1)
RETURN $absent
RETURN 1 LIMIT -1
