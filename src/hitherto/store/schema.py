"""The tables, as an ordered list of migrations. A released migration is never edited.

The SQL is what SQLite and PostgreSQL share. Every key starts with the user and no table has a foreign key,
so that the tables can be partitioned by user. Times are microseconds since 1970, in UTC.
"""

APPLICATION_ID = int.from_bytes(b"hito")

NARROW = "/* narrow */"
"""Marks a table that is little more than its key, for a back end that can store it as that index alone."""

VECTOR = "BYTEA /* vector */"
"""Marks a column of `rows.Vector`, for a back end that has a type for them."""

TOO_NEW = (
    "{} is in format {}, and this version of hitherto reads up to {}. Upgrade hitherto. Nothing was changed."
)

TITLES = "relation IN ('role', 'title', 'job_title', 'position')"
"""The condition of the index `facts_of_titles`. A query must repeat it word for word to use that."""

_FORMAT_1 = """
CREATE TABLE users (
    user_id TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    revised_at BIGINT NOT NULL,
    seq BIGINT NOT NULL  -- the last number handed to a node, fact version, source or passage
);

CREATE TABLE settings (
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (user_id, name)
);

-- What each commit touched: ids by table, as JSON, and never content.
CREATE TABLE revisions (
    user_id TEXT NOT NULL,
    revision BIGINT NOT NULL,
    at BIGINT NOT NULL,
    changed TEXT NOT NULL,
    PRIMARY KEY (user_id, revision)
);

CREATE TABLE nodes (
    user_id TEXT NOT NULL,
    id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    kind TEXT NOT NULL,
    at BIGINT NOT NULL,
    recorded_at BIGINT NOT NULL,
    session TEXT,
    speaker TEXT,
    role TEXT,
    parent TEXT,
    iri TEXT,
    metadata TEXT,
    text TEXT,
    PRIMARY KEY (user_id, id)
);
CREATE INDEX nodes_by_kind ON nodes (user_id, kind, seq);
CREATE INDEX nodes_by_session ON nodes (user_id, session, kind, seq) WHERE session IS NOT NULL;
CREATE INDEX nodes_by_parent ON nodes (user_id, parent, seq) WHERE parent IS NOT NULL;
CREATE UNIQUE INDEX nodes_by_iri ON nodes (user_id, iri) WHERE iri IS NOT NULL;

-- One row for each version of a fact. Only retracted_at is ever set afterwards.
CREATE TABLE facts (
    user_id TEXT NOT NULL,
    id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    subject TEXT NOT NULL,
    relation TEXT NOT NULL,
    object TEXT NOT NULL,  -- a node's id, or a literal's lexical form
    datatype TEXT,  -- null for a node
    language TEXT,
    origin TEXT NOT NULL,
    negated SMALLINT NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    valid_from BIGINT,
    valid_until BIGINT,
    properties TEXT,
    graph TEXT,
    recorded_at BIGINT NOT NULL,
    retracted_at BIGINT,
    PRIMARY KEY (user_id, id, seq)
);
CREATE INDEX facts_by_subject ON facts (user_id, subject, relation);
CREATE INDEX facts_by_object ON facts (user_id, object, relation, subject) WHERE datatype IS NULL;
CREATE INDEX facts_that_merge ON facts (user_id, relation) WHERE relation = '@same_as';
CREATE INDEX facts_that_rate ON facts (user_id, relation) WHERE relation = '@confidence';
CREATE INDEX facts_of_titles ON facts (user_id, relation)
    WHERE relation IN ('role', 'title', 'job_title', 'position');
CREATE INDEX facts_dated_ahead ON facts (user_id, recorded_at)
    WHERE valid_from > recorded_at OR valid_until > recorded_at;

-- Each statement that was made about a triple. A learned fact's valid time is worked out from these.
CREATE TABLE sources (
    user_id TEXT NOT NULL,
    triple TEXT NOT NULL,  -- a digest of the subject, relation and object
    seq BIGINT NOT NULL,
    subject TEXT NOT NULL,
    relation TEXT NOT NULL,
    object TEXT NOT NULL,
    datatype TEXT,
    language TEXT,
    stance TEXT NOT NULL,
    said_at BIGINT NOT NULL,
    origin TEXT NOT NULL,
    sole TEXT,
    valid_from BIGINT,
    valid_until BIGINT,
    confidence DOUBLE PRECISION NOT NULL,
    properties TEXT,
    message TEXT,
    span_start INTEGER,
    span_end INTEGER,
    fact TEXT,
    recorded_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, triple, seq)
);
CREATE INDEX sources_by_message ON sources (user_id, message);
CREATE INDEX sources_sole_object ON sources (user_id, subject, relation) WHERE sole = 'object';
CREATE INDEX sources_sole_subject ON sources (user_id, object, relation) WHERE sole = 'subject';

-- Digests of the keys given to `remember`. They outlive their message, so an import can't bring it back.
CREATE TABLE write_keys (
    user_id TEXT NOT NULL,
    digest TEXT NOT NULL,
    node TEXT NOT NULL,
    PRIMARY KEY (user_id, digest)
) /* narrow */;

-- Text that is kept but not yet embedded or read for facts. Anyone may take it up once it is due.
CREATE TABLE pending (
    user_id TEXT NOT NULL,
    node TEXT NOT NULL,
    due BIGINT NOT NULL,
    work TEXT NOT NULL,
    PRIMARY KEY (user_id, node)
);

-- The HTTP server's bearer tokens. They are no part of any memory, and their user_id is always ''.
CREATE TABLE tokens (
    user_id TEXT NOT NULL,
    digest TEXT NOT NULL,  -- SHA-256 of the secret
    id TEXT NOT NULL,
    name TEXT,
    acts_for TEXT,  -- null for an application's token
    speaker TEXT,
    read_only SMALLINT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    PRIMARY KEY (user_id, digest)
);

-- The tables below are indexes: they can be built again from those above.

CREATE TABLE names (
    user_id TEXT NOT NULL,
    key TEXT NOT NULL,
    whole SMALLINT NOT NULL,  -- the key is a whole name or alias, rather than one word of it
    entity TEXT NOT NULL,
    PRIMARY KEY (user_id, key, whole, entity)
) /* narrow */;

CREATE TABLE mentions (
    user_id TEXT NOT NULL,
    node TEXT NOT NULL,
    entity TEXT NOT NULL,
    place INTEGER NOT NULL,  -- its rank among the entities of that text
    PRIMARY KEY (user_id, node, entity)
) /* narrow */;
CREATE INDEX mentions_by_entity ON mentions (user_id, entity);

CREATE TABLE passages (
    user_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    node TEXT NOT NULL,
    span_start INTEGER NOT NULL,
    span_end INTEGER NOT NULL,
    terms BYTEA NOT NULL,  -- 32-bit hashes of its stems, in order
    names BYTEA NOT NULL,  -- the same of its capitalised names
    traits SMALLINT NOT NULL,  -- bit flags
    vector BYTEA /* vector */,  -- 16-bit floats, of unit length
    PRIMARY KEY (user_id, seq)
);
CREATE INDEX passages_by_node ON passages (user_id, node);
"""

# Seconds by which the speaker's clock was ahead of UTC. What format 1 holds was read in UTC.
_FORMAT_2 = """
ALTER TABLE nodes ADD COLUMN utc_offset INTEGER NOT NULL DEFAULT 0;
"""

MIGRATIONS = (_FORMAT_1, _FORMAT_2)
FORMAT = len(MIGRATIONS)
