// The Box tab.
import { $, ask, askFor, download, element, house, on, onState, say, show, waitFor, yesOnTheBox } from "./door.js";

async function check() {
  $("#findings").replaceChildren(element("p", "Checking…"));
  const findings = await (await waitFor("findings")).json();
  $("#findings").replaceChildren(...(Array.isArray(findings) ? report(findings) : [element("p", findings)]));
}

function report(findings) {
  const lines = ({ subject, detail, fix }) => [element("h3", subject), ...[detail, fix].filter(Boolean).map((words) => element("p", words))];
  const [faults, fine, skipped] = ["FAIL", "ok", "skip"].map((wanted) => findings.filter(({ verdict }) => verdict === wanted));
  const folded = (title, found) => (found.length ? [element("details", element("summary", `${title}: ${found.length}`), ...found.flatMap(lines))] : []);
  return [
    element("p", faults.length ? `${faults.length} to fix.` : "Nothing wrong was found."),
    ...faults.map((fault) => element("article", ...lines(fault))),
    ...folded("Fine", fine),
    ...folded("Not checked", skipped),
  ];
}

async function backUp() {
  const ticket = (await ask("POST", "backup")).headers.get("Ticket");
  await yesOnTheBox();
  say("Making the backup…", true);
  await download(`backup?ticket=${ticket}`, `zonk-backup-${new Date().toISOString().slice(0, 10)}.zip`);
  say("The backup is in this phone's downloads.", true);
}

// A box that has had no network time does not know the date.
export async function offerDate() {
  if (!house().date) show(await askFor("POST", "date", { date: Date.now() / 1000 }));
}

onState(({ version, date }) => {
  $("#version").textContent = version;
  $("#date").textContent = date ?? "Unknown";
});
on($("[data-tab=box]"), "click", check);
on($("#check"), "click", check);
on($("#backup"), "click", backUp);
