"""The SQLite journal, in which every action is committed before it is shown."""
