"""Where the settings, the house rules and the games are kept."""

from pathlib import Path
from typing import TYPE_CHECKING

from appliance.config.settings import Settings, load_settings
from rules.record import Record
from rules.rule_folder import misnamed_files, rule_files, same_name

if TYPE_CHECKING:
    from platformdirs import PlatformDirsABC

    from rules.ruleset import RuleSet


class Folders(Record, frozen=True):
    """What the command line named; None leaves the user's usual folder."""

    named_settings: Path | None = None
    named_data: Path | None = None

    @property
    def settings_file(self) -> Path:
        return self.named_settings or _usual().user_config_path / "settings.toml"

    @property
    def data(self) -> Path:
        return self.named_data or _usual().user_data_path

    @property
    def saved_rules(self) -> Path:
        """For the rule files that the house page saves, since the box cannot write beside its settings."""
        return self.data / "rules"

    @property
    def reviews(self) -> Path:
        """For the chances and decisions of games, which can always be worked out again."""
        return self.data / "reviews"

    def settings(self) -> Settings:
        """The usual file may be absent, but one that was asked for by name may not."""
        if self.named_settings or self.settings_file.exists():
            return load_settings(self.settings_file)
        return Settings()

    def rules(self, name: str | None) -> "RuleSet":
        """The rule set named on a command line: shipped, a file, or one of the house's."""
        from rules.rulefile import DEFAULT_RULES, load_rules  # the first picture does not wait for the rules

        return load_rules(name or DEFAULT_RULES, Path(), self.settings_file.parent, self.saved_rules)

    def house_rule_files(self) -> list[Path]:
        return [path for path in rule_files(self.settings_file.parent) if not self._is_settings(path)]

    def saved_rule_files(self) -> list[Path]:
        return rule_files(self.saved_rules)

    def saved_rule_file(self, name: str) -> Path:
        """Where the set of that name is, or would be saved."""
        there = (path for path in self.saved_rule_files() if path.stem == name)
        return next(there, self.saved_rules / f"{name}.toml")

    def misnamed_files(self) -> dict[Path, str]:
        """Settings and rule files that go unread because of their names, each with the name that it needs."""
        folder, settings = self.settings_file.parent, self.settings_file.name
        misnamed = misnamed_files(folder) | misnamed_files(self.saved_rules)
        for path in rule_files(folder):
            if path.name != settings and same_name(path.name, settings):
                misnamed[path] = settings
        return misnamed

    def _is_settings(self, path: Path) -> bool:
        return any(same_name(path.name, name) for name in (self.settings_file.name, "settings.toml"))


def _usual() -> "PlatformDirsABC":
    from platformdirs import PlatformDirs  # the service names its folders, so its start need not load this

    return PlatformDirs("zonk")
