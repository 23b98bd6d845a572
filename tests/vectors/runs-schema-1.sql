-- A run database as schema 1 stores it, with made-up rates. Every later release must open it, so it never changes.
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1364541764;
PRAGMA user_version = 1;
CREATE TABLE runs (
    id       TEXT PRIMARY KEY NOT NULL,
    started  TEXT NOT NULL,
    complete INTEGER NOT NULL,
    plan     TEXT NOT NULL,
    machine  TEXT NOT NULL
);
CREATE TABLE results (
    run_id          TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position        INTEGER NOT NULL,
    record          TEXT NOT NULL,
    method          TEXT AS (json_extract(record, '$.method')),
    device          TEXT AS (json_extract(record, '$.device')),
    quad            TEXT AS (json_extract(record, '$.quad')),
    threads         INTEGER AS (json_extract(record, '$.threads')),
    streams         INTEGER AS (json_extract(record, '$.streams')),
    status          TEXT AS (json_extract(record, '$.status')),
    bits_per_second REAL AS (json_extract(record, '$.bits_per_second')),
    PRIMARY KEY (run_id, position)
);
INSERT INTO runs VALUES ('5d0c1f6a9b3e7724', '2026-01-02T03:04:05Z', 1,
    '{"name":"QUAD(2^32,64,64)","methods":["quad-masked","quad-bitmatrix-cuda"],"quad":"2^32,64,64","device":"auto","threads":null,"streams":null,"sweep":null,"seed":1,"min_samples":5,"min_seconds":0.5,"max_seconds":1.2,"max_noise":0.01}',
    '{"cpu":"Example CPU","cpu_detail":"2 cores, AVX2","cores":2,"megahertz":2500.0,"gpus":[],"os":"Linux 6.1.0 x86_64","version":"0.1.0","commit":null,"compiler":"GNU 12.2.0","build_type":"Release","cuda":"13.0.88"}');
INSERT INTO results (run_id, position, record) VALUES
    ('5d0c1f6a9b3e7724', 0, '{"method":"quad-masked","workload":"quad","device":"cpu","device_name":"Example CPU","quad":"2^32,64,64","sweep_value":null,"threads":1,"streams":1,"constant_time":true,"status":"measured","reason":null,"bits_per_second":2000000.0,"spread":0.5,"kernel_bits_per_second":null,"end_to_end_bits_per_second":2000000.0,"cycles_per_byte":10000.0,"path":"AVX2","table_bytes":1114112,"setup_seconds":0.002,"samples":[1000000.0,3000000.0,2000000.0]}'),
    ('5d0c1f6a9b3e7724', 1, '{"method":"quad-bitmatrix-cuda","workload":"quad","device":"cuda","device_name":"CUDA GPU","quad":"2^32,64,64","sweep_value":null,"threads":1,"streams":2048,"constant_time":true,"status":"skipped","reason":"no NVIDIA GPU was found","bits_per_second":null,"spread":null,"kernel_bits_per_second":null,"end_to_end_bits_per_second":null,"cycles_per_byte":null,"path":null,"table_bytes":null,"setup_seconds":null,"samples":[]}');
