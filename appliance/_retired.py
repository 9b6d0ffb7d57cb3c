"""The names that `appliance` has released and since changed. Nothing in the project uses these."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from threading import Thread
from typing import Any, Protocol, cast

from msgspec.structs import astuple

from appliance.devices.painter import BusPainter
from appliance.display.fonts import Font
from appliance.display.lettering import LINE, Block, Line, fit, stacked
from appliance.runtime import assembly, bring_up, selftest, tasks
from appliance.runtime.daemon import Daemon
from appliance.table import routing, scenes
from appliance.table.dialogs import editors
from appliance.table.dialogs.contents import Content, Item, Menu, Pages, YesOrNo
from appliance.table.dialogs.steering import dialog_scene
from appliance.table.lists import choice_rows, dice_list, player_rows
from appliance.table.model.careers import Career
from appliance.table.model.inputs import Advised, Gesture, Shown, Tick, TrayNews
from appliance.table.model.scene import Dialog, Key, Move, Prompt, Scene, Topic
from appliance.table.model.seats import Button, Millis, Seat
from appliance.table.model.state import Query, Table, close
from appliance.table.model.views import View
from appliance.table.modes import bystanders
from appliance.table.moves import box_news
from appliance.table.step import step
from rules._retired_coach import solve_coach
from rules._retiring import Moved
from rules.record import replace
from rules.ruleset import RuleSet
from rules.scoring import Dice

# The table had a function for each kind of input.


def _respond(table: Table, gesture: Gesture) -> Table:
    return step(table, gesture)


def _hear(table: Table, report: Any) -> Table:
    return step(table, TrayNews(report))


def _advance(table: Table, now: Millis) -> Table:
    return step(table, Tick(now))


def _shown_at(before: Table, table: Table, now: Millis) -> Table:
    return replace(step(table, Shown(now)), sounds=table.sounds)


def _latecomer_tap(table: Table, seat: Seat, button: Button) -> Table:
    key = bystanders.scene(table, seat, scenes.mode_of(table)).key(button)
    return key.move(table, seat) if key else table


# A dialog was a scene, made by a closure. Such a dialog carries its content with it.


class _Carried(Dialog, frozen=True):
    content: Any = None


scenes.TOPICS["carried"] = lambda table, seat: getattr(table.dialog_at(seat), "content", "")


def _carrying(content: Content) -> Move:
    return lambda table, seat: _open(table, None).showing(_Carried(seat, ("carried",), content=content))


def _open(self: Table, dialog: Scene | None) -> Table:
    if dialog is None:
        return replace(self, dialogs=())
    return _carrying(dialog)(self, min(dialog.seats))


def _dialog(table: Table) -> Scene | None:
    scene = scenes.scene_of(table, table.dialogs[0]) if table.dialogs else None
    return scene and _with_plain_prompt(scene)


def _with_plain_prompt(scene: Scene) -> Scene:
    prompt: Any = scene.prompt
    if not isinstance(prompt, Prompt):
        return scene
    return replace(scene, prompt="resume" if Topic.CARRY_ON in prompt.about else prompt.topic)


def _at(content: Menu | Pages, back: Move, cursor: int) -> Move:
    def show(table: Table, seat: Seat) -> Table:
        scene = dialog_scene(content, Dialog(seat, ("carried",), cursor), [seat])
        assert scene is not None
        onwards = scene.hold and Key(scene.hold.label, _at(content, back, cursor + 1))
        return _open(table, replace(scene, hold=onwards, bank=Key("Back", back)))

    return show


def _listing(title: str, items: Sequence[Item], back: Move = close, cursor: int = 0) -> Move:
    return _at(Menu(title, items), back, cursor)


def _pages(shown: Sequence[View], back: Move = close, page: int = 0) -> Move:
    return _at(Pages(shown), back, page)


def _question(text: str, detail: str, yes: Move, no: Move = close) -> Move:
    return _carrying(YesOrNo(text, detail, yes, no))


def _edit_total(name: str, total: int, step: int, done: Any) -> Move:
    return _carrying(editors.total_dials(name, total, step, done))


def _edit_faces(name: str, faces: Dice, done: Any, *, blanks: bool) -> Move:
    return _carrying(editors.face_dials(name, faces, done, blanks=blanks))


def _item(item: Item, back: Move) -> Item:
    if not item.opens:
        return item
    if isinstance(inside := item.opens(), Menu):
        rows = [_item(row, back) for row in inside.items]
        return replace(item, move=_listing(inside.title, rows, back, inside.start), opens=None)
    return replace(item, move=_carrying(inside), opens=None)


def _opener(topic_of: Callable[[Table], Topic]) -> Move:
    return lambda table, seat: routing.open_list(table, seat, topic_of(table))


def _correcting(table: Table, query: Query, seat: Seat) -> Move:
    return _opener(lambda _: Topic.FIX_READING)


class _StandsForTable(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, Table)

    def __getattr__(cls, name: str) -> Any:
        return getattr(object if name.startswith("__") else Table, name)


_NEEDED = "house luck memory match now attention"
_OPTIONAL = """cursor thrown_apart shuffles named_last arriving dialog dialog_since moments notice self_test
    tray stuck unsaved earlier_feats coach live_url sounds powering_off"""


class _Table(metaclass=_StandsForTable):
    __signature__ = Signature(
        [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in _NEEDED.split()]
        + [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in _OPTIONAL.split()]
    )

    def __new__(cls, *values: Any, **named: Any) -> Any:
        given = cls.__signature__.bind(*values, **named).arguments
        table = Table(**{name: value for name, value in given.items() if name in Table.__struct_fields__})
        return _open(table, given.get("dialog"))


# A chore gave the loop a changed table, where a task gives it an input.


class _Chore(Protocol):
    @property
    def due(self) -> Millis | None: ...

    def __call__(self, table: Table) -> Table: ...


class _AsChore:
    def __call__(self, table: Table) -> Any:
        result = super().__call__(table)  # type: ignore[misc]
        return step(table, result) if result else table


class _RecallFeats(_AsChore, tasks.RecallFeats):
    def __init__(self, read: Callable[[], Sequence[Any]], now: Millis) -> None:
        super().__init__(lambda: tuple(Career(*astuple(feats)) for feats in read()), now)


class _PowerOff(_AsChore, tasks.PowerOff): ...


class _Every(tasks.Every):
    def __init__(self, period: Millis, work: Callable[[Table], Table]) -> None:
        super().__init__(period, lambda: Tick(0))
        self._change = work

    def __call__(self, table: Table) -> Any:
        return self._change(table) if super().__call__(table) else table


class _Chores(list[_Chore]):
    """One task that does a daemon's chores."""

    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon

    @property
    def due(self) -> Millis | None:
        return min((chore.due for chore in self if chore.due is not None), default=None)

    def __call__(self, table: Table) -> Tick | None:
        for chore in self:
            self._daemon.table = chore(self._daemon.table)
        return None if self._daemon.table is table else Tick(table.now)


def _chores(daemon: Daemon) -> _Chores:
    if not any(isinstance(task, _Chores) for task in daemon.tasks):
        daemon.tasks.append(_Chores(daemon))
    return next(task for task in daemon.tasks if isinstance(task, _Chores))


def _set_chores(daemon: Daemon, chores: list[_Chore]) -> None:
    _chores(daemon)[:] = chores


# The coach played for points, and was handed to the table. The table now asks an adviser, and ignores it.


class _CoachReady(Advised, frozen=True):
    rules: RuleSet
    coach: Any


class _KeepCoach:
    due = None

    def __init__(self, hire: Callable[[RuleSet], None]) -> None:
        self._hire = hire
        self._rules: RuleSet | None = None

    def __call__(self, table: Table) -> Table:
        if table.match and table.game.rules != self._rules:
            self._rules = table.game.rules
            self._hire(self._rules)
        return table


def _hire_coach(rules: RuleSet, inbox: Any) -> None:
    Thread(target=lambda: inbox.post(_CoachReady(rules, solve_coach(rules))), daemon=True).start()


# A box had one panel, whose painter took only a picture and a brightness.


class _OnePainter:
    def __init__(self, painter: Any) -> None:
        self._painter = painter

    def show(
        self, picture: Any, brightness: Any, panel: int = 0, first: bool = True, settled: bool = True
    ) -> None:
        if panel == 0:
            self._painter.show(picture, brightness)


class _OnePanel:
    def __init__(self, panel: Any) -> None:
        self.show = lambda number, picture, brightness: panel.show(picture, brightness)
        self.stale, self.close = list, panel.close


class _PanelPainter(BusPainter):
    def __init__(self, panel: Any, report: Callable[[str | None], None]) -> None:
        super().__init__(cast(Any, _OnePanel(panel)), lambda lost, number: report(lost))


class _Daemon(Daemon):
    def __init__(self, table: Table, inbox: Any, controls: Any, painter: Any, saver: Any) -> None:
        super().__init__(table, inbox, controls, _OnePainter(painter), saver)


def _for_one_panel(parts: assembly.Parts) -> assembly.Parts:
    return replace(parts, painter=_OnePainter(parts.painter))


def _front(settings: Any, pin_factory: Any, open_bus: Callable[[], Any], inbox: Any) -> Any:
    return bring_up.bring_up(replace(settings, panels="one"), pin_factory, lambda place: open_bus(), inbox)


def _run_self_test(settings: Any, inbox: Any, controls: Any, painter: Any, tell: Any) -> list[str]:
    return selftest.run_self_test(settings, inbox, controls, _OnePainter(painter), tell)


def _beside(points: str, aside: tuple[str, ...], width: int, height: int) -> tuple[Line, Block]:
    line = fit(points, width * 2 // 3 if aside else width, height, Font.POINTS)
    return line, stacked([fit(text, width - line.width - 5, LINE, Font.SMALL) for text in aside])


_MEMBERS: dict[tuple[type, str], object] = {
    (Daemon, "chores"): property(_chores, _set_chores),
    (Table, "open"): _open,
    (Table, "thrown_apart"): False,
    (Table, "coach"): None,
    (Table, "dialog"): property(_dialog),
    (Table, "dialog_since"): property(
        lambda table: max((each.touched_at for each in table.dialogs), default=0)
    ),
}
for (_kind, _name), _member in _MEMBERS.items():
    setattr(_kind, _name, _member)

MODULES = {
    "appliance.assembly": Moved(
        "appliance.runtime.assembly",
        assemble=lambda household, parts: assembly.assemble(household, _for_one_panel(parts)),
        running=lambda household, parts: assembly.running(household, _for_one_panel(parts)),
    ),
    "appliance.bad_settings": Moved("appliance.runtime.bad_settings"),
    "appliance.chores": Moved(
        "appliance.runtime.tasks",
        Every=_Every,
        RecallFeats=_RecallFeats,
        KeepCoach=_KeepCoach,
        PowerOff=_PowerOff,
        with_address=box_news.address_found,
    ),
    "appliance.coaching": Moved(hire_coach=_hire_coach),
    "appliance.commands.history": Moved("appliance.commands.past_games"),
    "appliance.daemon": Moved("appliance.runtime.daemon", Chore=_Chore, Daemon=_Daemon),
    "appliance.devices.panel_thread": Moved("appliance.devices.painter", PanelPainter=_PanelPainter),
    "appliance.display.box": Moved("appliance.display.rectangle", Box="Rectangle"),
    "appliance.display.dialogues": Moved("appliance.display.screens.dialogs"),
    "appliance.display.frame": Moved("appliance.display.margins"),
    "appliance.display.moments": Moved("appliance.display.screens.moments"),
    "appliance.display.play": Moved(
        "appliance.display.screens.turn", reading="throw", beside=_beside, ROOMY=53, COMPACT=46
    ),
    "appliance.display.players": Moved(
        "appliance.display.screens.players", "appliance.display.screens.standings"
    ),
    "appliance.display.service": Moved("appliance.display.screens.service"),
    "appliance.folders": Moved("appliance.config.folders"),
    "appliance.front": Moved("appliance.runtime.bring_up", front=_front),
    "appliance.household": Moved("appliance.config.house", Household="Config", read_household="read_config"),
    "appliance.inbox": Moved(
        "appliance.runtime.inbox", "appliance.table.model.inputs", Input="Post", CoachReady=_CoachReady
    ),
    "appliance.journal.archive": Moved("appliance.journal.past_games", Listing="StoredGame"),
    "appliance.journal.reading": Moved("appliance.journal.loading"),
    "appliance.luck": Moved("appliance.runtime.random_dice", RandomLuck="RandomDice"),
    "appliance.saving": Moved("appliance.runtime.saving"),
    "appliance.selftest": Moved("appliance.runtime.selftest", run_self_test=_run_self_test),
    "appliance.settings": Moved("appliance.config.settings"),
    "appliance.simulator.box": Moved("appliance.simulator.virtual_box"),
    "appliance.simulator.guard": Moved("appliance.simulator.own_page"),
    "appliance.simulator.tray": Moved("appliance.simulator.virtual_tray", Reading="Accuracy"),
    "appliance.table.boards": Moved("appliance.table.model.boards"),
    "appliance.table.controls": Moved("appliance.table.model.seats"),
    "appliance.table.cues": Moved("appliance.table.moves.announcing"),
    "appliance.table.gestures": Moved("appliance.runtime.gestures"),
    "appliance.table.dialogs.dials": Moved(
        "appliance.table.dialogs.editors", edit_total=_edit_total, edit_faces=_edit_faces
    ),
    "appliance.table.dialogs.listing": Moved(
        "appliance.table.dialogs.contents",
        "appliance.table.dialogs.steering",
        listing=_listing,
        question=_question,
        pages=_pages,
    ),
    "appliance.table.fame": Moved("appliance.table.modes.hall_of_fame"),
    "appliance.table.flow": Moved(
        "appliance.table.step", respond=_respond, hear=_hear, advance=_advance, shown_at=_shown_at
    ),
    "appliance.table.house": Moved("appliance.table.model.house"),
    "appliance.table.lists.calls": Moved(
        "appliance.table.lists.call_list", open_call_list=_opener(lambda _: Topic.CALL)
    ),
    "appliance.table.lists.choices": Moved(
        rules_item=lambda table, back: _item(choice_rows.rules_item(table), back),
        dice_item=lambda table, back: _item(choice_rows.dice_item(table), back),
        sound_item=lambda table, back: _item(choice_rows.sound_item(table), back),
    ),
    "appliance.table.lists.dice": Moved(
        "appliance.table.lists.dice_list", open_dice_list=_opener(dice_list.long_hold_topic)
    ),
    "appliance.table.lists.players": Moved(
        player_items=lambda table, seat, back: (
            _item(row, back) for row in player_rows.player_items(table, seat)
        )
    ),
    "appliance.table.lists.sheet": Moved("appliance.table.lists.sheet_pages"),
    "appliance.table.lists.table": Moved(
        "appliance.table.lists.table_list", open_table_list=_opener(lambda _: Topic.TABLE)
    ),
    "appliance.table.match": Moved("appliance.table.model.match"),
    "appliance.table.memory": Moved("appliance.table.model.memory"),
    "appliance.table.mode": Moved(mode_of=lambda table: _with_plain_prompt(scenes.mode_of(table))),
    "appliance.table.modes.latecomers": Moved("appliance.table.modes.arrivals", tap=_latecomer_tap),
    "appliance.table.modes.reading": Moved("appliance.table.modes.tray_question", correcting=_correcting),
    "appliance.table.nicknames": Moved("appliance.table.moves.nicknames"),
    "appliance.table.play": Moved("appliance.table.moves.play"),
    "appliance.table.presses": Moved(
        "appliance.table.routing", route=lambda table, mode, gesture: routing.route(table, gesture)
    ),
    "appliance.table.sounds": Moved("appliance.table.model.sounds"),
    "appliance.table.starting": Moved("appliance.table.moves.starting"),
    "appliance.table.state": Moved(
        "appliance.table.model.state", "appliance.table.model.scene", Table=_Table
    ),
    "appliance.table.tray": Moved("appliance.table.moves.tray_throws", "appliance.table.moves.tray_news"),
    "appliance.table.views": Moved("appliance.table.model.views", Reading="Throw"),
    "appliance.wiring": Moved("appliance.config.wiring"),
    "appliance.workers": Moved("appliance.runtime.threads"),
}
