"""A user's settings that must outlast the process, such as which embedder made the vectors."""

from hitherto.store.transaction import Table


class Settings(Table):
    def get(self, name: str) -> str | None:
        found = self._sql.run("SELECT value FROM settings WHERE user_id = ? AND name = ?", name)
        return found[0][0] if found else None

    def set(self, name: str, value: str) -> None:
        self._sql.run("DELETE FROM settings WHERE user_id = ? AND name = ?", name)
        self._sql.insert("settings", "name, value", (name, value))
        self._sql.log("settings", name)
