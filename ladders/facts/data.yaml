trait.ownsData:
  present: it keeps its users' records
  absent: it keeps no user records of its own
  counts: >-
    A service, command or desktop app that defines tables, models or collections. Caches, preferences and sessions don't
    count, and a library's tables are its caller's.
  fix: ""
data.schema:
  present: its schema is explicit
  absent: its data has no explicit schema
  counts: Migrations, DDL, ORM models or schema files that define a table of records.
  fix: define the stored records in migrations or a schema file
data.export:
  present: a program can call an export or backup
  absent: no endpoint or command exports its data
  counts: >-
    An endpoint, command or management task that exports or backs up records. A menu item, an ordinary read route, and an
    export of settings or of one printable document don't count.
  fix: add an endpoint or command that exports all records as JSON or CSV
data.open-export:
  present: the export has an open format
  absent: it has no export in an open format
  counts: The export's code writes CSV, JSON, XML, SQL, SQLite, Parquet or a domain's standard.
  fix: export as JSON, CSV or SQL
data.import:
  present: it has a bulk import or restore
  absent: no endpoint or command imports or restores in bulk
  counts: An endpoint, command or management task that imports records or restores a backup. Undeleting one record doesn't count.
  fix: add an endpoint or command that loads an export
data.format-documented:
  present: the docs describe the export format
  absent: the docs don't describe the export format
  counts: A page or section about the export that names its format and says what it holds.
  fix: document the export's files and fields
data.round-trip-test:
  present: a test exports and imports again
  absent: no test exports and imports again
  counts: One test that calls an export or backup and then an import or restore.
  fix: add a test that exports, imports into an empty store and compares
