CREATE (ana:Person:Admin {id: 7, name: 'Ana', age: 34, score: 1.5, tags: ['a', 'b'], type: 'staff', born: date('1992-03-04')}),
       (ben:Person {name: 'Ben', age: 28, score: 2, title: 'Dr', label: 'x', updated_at: 'May', note: '[1, 2]'}),
       (cai:Person {name: 'Cai', age: 34.0, tags: [], active: true, `odd key`: 1, date: '2026-01-01'}),
       (dee:Person {name: "D'ee", seen: datetime('2026-02-03T04:05:06Z'), active: false}),
       (acme:Company {name: 'Acme', size: 10, id: 'c1'}), (beta:Company {name: 'Beta', size: 3, id: 'c1'}),
       (graz:City {name: 'Graz'}), (oslo:City:`Big Place` {name: 'Øslo 😀'}), (:Case {name: 'lone'}), (),
       (ana)-[:WORKS_AT {since: 2019, type: 'full', id: 1}]->(acme), (ben)-[:WORKS_AT {since: 2023}]->(acme),
       (cai)-[:WORKS_AT {since: 2021}]->(beta), (acme)-[:IN]->(graz), (beta)-[:IN]->(oslo),
       (ana)-[:KNOWS {weight: 1}]->(ben), (ana)-[:KNOWS {weight: 2}]->(ben), (ben)-[:KNOWS {weight: 3}]->(cai),
       (cai)-[:KNOWS {weight: 4}]->(ana), (dee)-[:KNOWS {weight: 5}]->(dee), (ana)-[:`lives-in`]->(graz);
UNWIND range(0, 14) AS i CREATE (:Link {i: i});
MATCH (a:Link), (b:Link) WHERE b.i = a.i + 1 CREATE (a)-[:NEXT]->(b)
