"""The whole site, to and from one archive. docs/backup.md describes the format."""
