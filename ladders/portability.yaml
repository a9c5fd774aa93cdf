id: portability
question: Can its data get in and out, in bulk, in open formats, with an explicit schema?
notApplicable: it keeps no user records of its own
climbs:
  - surface: all
    trait: ownsData
    rungs:
      - asks: "The schema is explicit: migrations, DDL, ORM models or schema files."
        needs: data.schema
      - asks: A program can call an export or backup.
        needs: data.export
      - asks: The export has an open format, and there is a bulk import or restore.
        needs: { all: [data.open-export, data.import] }
      - asks: The docs describe the export format, and a test exports and imports again.
        needs: { all: [data.format-documented, data.round-trip-test] }
