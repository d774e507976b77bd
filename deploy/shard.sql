-- Spread a store's users over other PostgreSQL servers. See "Sharding" in docs/postgresql.md.
--
-- Run it once on the coordinator, with no hitherto connected. The nodes are the foreign servers hitherto_0,
-- hitherto_1 and so on, and each holds an empty store. Rows that the coordinator has are moved to them.

DO $$
DECLARE
    nodes integer := (SELECT count(*) FROM pg_foreign_server WHERE srvname ~ '^hitherto_\d+$');
    -- Tokens stay, so that a node which is down takes only its own users with it.
    tables text[] := ARRAY(
        SELECT relname FROM pg_class
        WHERE relnamespace = to_regnamespace('hitherto') AND relkind = 'r' AND relname NOT IN ('format', 'tokens')
    );
    each_table text;
    each_column text;
    occupied boolean;
BEGIN
    IF nodes = 0 THEN
        RAISE 'There is no foreign server called hitherto_0. Create one for each node.';
    ELSIF cardinality(tables) = 0 THEN
        RAISE 'This database holds no store, or one that is sharded already.';
    END IF;
    CREATE SCHEMA hitherto_shards;

    FOREACH each_table IN ARRAY tables LOOP
        EXECUTE format('ALTER TABLE hitherto.%I RENAME TO unsharded', each_table);
        -- postgres_fdw won't send a node a join's condition on the user if that has a collation of its own.
        CREATE TABLE hitherto.shape (LIKE hitherto.unsharded);
        ALTER TABLE hitherto.shape ALTER user_id TYPE text COLLATE "default";
        -- The keys and indexes are the nodes' own. With one modulus for all tables, a user's rows are on one
        -- node, so that each commit is one node's commit.
        EXECUTE format('CREATE TABLE hitherto.%I (LIKE hitherto.shape) PARTITION BY HASH (user_id)', each_table);
        FOR node IN 0 .. nodes - 1 LOOP
            EXECUTE format(
                'CREATE FOREIGN TABLE hitherto_shards.%I PARTITION OF hitherto.%I'
                ' FOR VALUES WITH (MODULUS %s, REMAINDER %s) SERVER %I'
                ' OPTIONS (schema_name %L, table_name %L)',
                each_table || '_' || node, each_table, nodes, node, 'hitherto_' || node, 'hitherto', each_table
            );
        END LOOP;
        -- ANALYZE would copy users' words into the catalogue, where `forget` can't reach them.
        FOR each_column IN
            SELECT attname FROM pg_attribute
            WHERE attrelid = 'hitherto.unsharded'::regclass AND attstattarget = 0 AND NOT attisdropped
        LOOP
            EXECUTE format('ALTER TABLE hitherto.%I ALTER %I SET STATISTICS 0', each_table, each_column);
        END LOOP;

        EXECUTE format('SELECT EXISTS (SELECT FROM hitherto.%I)', each_table) INTO occupied;
        IF occupied THEN
            RAISE 'A node already holds a memory. Give empty ones. Nothing was changed.';
        END IF;
        EXECUTE format('INSERT INTO hitherto.%I SELECT * FROM hitherto.unsharded', each_table);
        DROP TABLE hitherto.unsharded, hitherto.shape;
    END LOOP;
END
$$;
