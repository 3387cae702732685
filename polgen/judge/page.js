// The page for judges and for those who answer. Whatever comes from the server is put in as text, never as markup.

import { WORDS } from "/words.js";

const UNSEEN_MS = 400; // a reply sooner than this after an item appears was meant for the one before
const PATIENCE_MS = 10_000;

// Each verdict and its keys. The first key is the one shown.
const VERDICTS = {
  turing: [["person", ["p", "arrowleft"]], ["machine", ["m", "arrowright"]]],
  score: [[0, ["0"]], [1, ["1"]], [2, ["2"]]],
};

const $ = (id) => document.getElementById(id);
const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
const base = (lang) => lang.split(/[-_]/)[0];

let outline; // of the study that the server had when it was last asked
let words;
let person = null;
let item = null; // the one on show; null while none can be replied to
let settling = null; // a timer that runs while the item is too new to have been seen
let chosenLanguage = null; // if this person picked one
let doubtedName = null;
const briefingsRead = new Set();

// How long the picture has been in sight. It is stored, so that a reload or a break does not set it back.
const clock = {
  since: null,
  start(token) {
    this.stop();
    this.token = token;
    if (!document.hidden) this.since = performance.now();
  },
  stop() {
    if (this.since !== null) localStorage.setItem(this.token, this.seconds());
    this.since = null;
  },
  seconds() {
    const running = this.since === null ? 0 : (performance.now() - this.since) / 1000;
    return Number(localStorage.getItem(this.token)) + running;
  },
};

function speak(lang) {
  const own = Object.hasOwn(WORDS, base(lang)) ? base(lang) : "en";
  words = { ...WORDS[own], ...WORDS[own].modes[outline?.mode] };
  document.documentElement.lang = own;
  document.title = words.title ?? "polgen";
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = words[element.dataset.text] ?? "";
  }
  $("answer").dataset.empty = words.empty;
  $("texts").lang = $("rules-text").lang = lang;
  for (const input of $("languages").elements) input.checked = input.value === lang;
}

function tell(codes = [], values = {}) {
  const known = { ...outline, ...values };
  const texts = codes.filter(Boolean).map((code) => words.troubles[code] ?? words.troubles.failed);
  $("trouble").textContent = texts.join(" ").replace(/\{(\w+)\}/g, (_, name) => known[name]);
  pointToMore();
}

function showOnly(id) {
  for (const part of document.querySelector("main").children) part.hidden = part.id !== id;
  $("status").hidden = !person;
  $("zoom").close();
  scrollTo(0, 0);
}

// Rejects with one of the codes in `troubles`.
function inTime(promise, code) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(code), PATIENCE_MS);
    promise.then(resolve, () => reject(code)).finally(() => clearTimeout(timer));
  });
}

async function ask(path, fields) {
  const post = fields && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ study: outline.study, ...fields }),
  };
  const found = await inTime(fetch(path, post).then((response) => response.json()), "silent");
  if (found.error) throw found.code;
  return found;
}

// Asks for the next item, with a reply to this one or without. `shown` is that reply in the person's words.
async function advance(path, fields = {}, shown = "") {
  const [asker, before] = [person, item];
  setItem(null);
  clock.stop();
  try {
    const turn = await ask(path, { ...person, ...fields });
    if (before) localStorage.removeItem(before.token);
    if (person !== asker) return;
    tell([turn.notice, turn.stale && "stale", turn.stale && shown && "unsaved"], { reply: shown });
    await show(turn);
  } catch (code) {
    if (code === "changed") {
      await begin();
      return tell([code, shown && "unsaved"], { reply: shown });
    }
    if (person !== asker) return tell([before && "unsaved"], { reply: shown });
    tell([code]);
    if (!before || code === "noPicture") return showOnly("stuck");
    setItem(before);
    if (outline.mode === "solve") clock.start(before.token);
  }
}

async function show(turn) {
  const [asker, next] = [person, turn.item];
  // The picture and its texts change together, so that no question is read beside the wrong picture.
  const picture = next && make("img", { id: "picture", alt: "", src: `/pictures/${next.token}` });
  if (next) await inTime(picture.decode(), "noPicture");
  if (person !== asker) return;
  $("count").textContent = `${turn.done} / ${turn.total}`;
  Object.assign($("progress"), { max: turn.total, value: turn.done });
  if (!next) return showOnly("finished");

  $("work").classList.toggle("wide", picture.naturalWidth >= 2 * picture.naturalHeight);
  $("picture").replaceWith(picture);
  $("briefed").hidden = !next.briefing;
  $("briefing").textContent = $("rules-text").textContent = next.briefing;
  $("question").textContent = next.question;
  $("answer").textContent = next.answer ?? "";
  $("form").textContent = next.form ?? "";
  $("typed").value = "";
  const options = (next.options ?? []).map((option) => choiceButton(option, option));
  const verdicts = (VERDICTS[outline.mode] ?? []).map(([reply, keys], at) => choiceButton(words.choices[at], reply, keys[0]));
  $("choices").replaceChildren(...options, ...verdicts);
  $("typing").hidden = options.length + verdicts.length > 0;

  const present = () => {
    briefingsRead.add(next.briefing);
    showOnly("work");
    pointToMore();
    // With a field in focus, an input method would take the keys, and a phone's keyboard would hide the picture.
    if ($("typing").hidden || matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
    else $("typed").focus({ preventScroll: true });
    if (outline.mode === "solve") clock.start(next.token);
    settle();
    setItem(next);
  };
  if (outline.mode !== "solve" || !next.briefing || briefingsRead.has(next.briefing)) return present();
  // Reading a task's rules for the first time is not part of solving a problem.
  showOnly("rules");
  $("ready").onclick = present;
  $("ready").focus({ preventScroll: true });
}

// The controls stay on the screen, and may cover the end of the texts.
function pointToMore() {
  const covered = $("reading").getBoundingClientRect().bottom - $("controls").getBoundingClientRect().top;
  $("more").hidden = covered < 24; // the texts end in a margin
}

function setItem(shown) {
  item = shown;
  $("controls").setAttribute("aria-busy", !item || settling !== null);
  $("typed").readOnly = !item;
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    setItem(item);
  }, UNSEEN_MS);
}

function send(reply, shown) {
  if (!item) return;
  if (settling !== null) return settle(); // so a run of quick presses never gets through
  const seconds = outline.mode === "solve" ? Number(clock.seconds().toFixed(3)) : null;
  advance("/reply", { token: item.token, reply, seconds }, shown);
}

function choiceButton(text, reply, key) {
  const button = make("button", { type: "button", textContent: text, onclick: () => send(reply, text) });
  if (key) button.append(make("kbd", { textContent: key.toUpperCase() }));
  return button;
}

function languageChoice(lang) {
  const input = make("input", { type: "radio", name: "lang", value: lang });
  input.onclick = () => {
    speak((chosenLanguage = lang));
    tell();
  };
  let name = lang;
  try {
    name = new Intl.DisplayNames([lang], { type: "language" }).of(lang);
  } catch {
    // A code that the browser does not know stands for itself.
  }
  const label = make("label");
  label.append(input, " ", name);
  return label;
}

function likelyLanguage(offered) {
  const wanted = [localStorage.getItem("lang"), ...navigator.languages].filter(Boolean);
  const found = wanted.map((lang) => offered.find((own) => own === lang) ?? offered.find((own) => base(own) === base(lang)));
  return found.find(Boolean) ?? offered[0];
}

// On loading, and again when the server has another study.
async function begin() {
  try {
    outline = await ask("/outline");
  } catch (code) {
    person = null;
    speak(likelyLanguage(Object.keys(WORDS)));
    showOnly("stuck");
    tell([code]);
    return false;
  }
  $("languages").replaceChildren($("languages").firstChild, ...outline.languages.map(languageChoice));
  $("languages").hidden = outline.languages.length < 2;
  $("answered").hidden = !VERDICTS[outline.mode];
  $("skip").hidden = outline.mode !== "solve";
  welcome();
  return true;
}

function welcome() {
  person = chosenLanguage = doubtedName = null;
  clock.stop();
  setItem(null);
  briefingsRead.clear();
  sessionStorage.removeItem("person");
  speak(likelyLanguage(outline.languages));
  tell();
  showOnly("welcome");
  $("name").select();
  $("name").focus();
}

async function signIn() {
  const who = { judge: $("name").value.trim(), lang: new FormData($("welcome")).get("lang") };
  try {
    if ([...who.judge].length > outline.longest_name) throw "badName";
    const known = await ask("/who", who);
    if (known.is_like_another && doubtedName !== who.judge) {
      doubtedName = who.judge;
      throw "newName";
    }
    if (!chosenLanguage && !known.languages.includes(who.lang)) who.lang = known.languages[0] ?? who.lang;
  } catch (code) {
    if (code === "changed") await begin();
    return tell([code]);
  }
  if (!person) await enter(who);
}

async function enter(who) {
  person = who;
  sessionStorage.setItem("person", JSON.stringify([who, outline.study]));
  localStorage.setItem("lang", who.lang);
  speak(who.lang);
  $("who").textContent = who.judge;
  await advance("/next");
}

function leave() {
  ask("/leave", person).catch(() => {}); // the server does without, if it must
  welcome();
}

function zoomTo(width) {
  const [pan, large] = [$("pan"), $("large")];
  const centre = [(pan.scrollLeft + pan.clientWidth / 2) / pan.scrollWidth, (pan.scrollTop + pan.clientHeight / 2) / pan.scrollHeight];
  large.style.width = `${Math.min(Math.max(width, 200), 8000)}px`;
  pan.scrollTo(centre[0] * pan.scrollWidth - pan.clientWidth / 2, centre[1] * pan.scrollHeight - pan.clientHeight / 2);
}

// With an input method on, or a layout whose digits need Shift, only the key's place tells which it is.
function keyOf(event) {
  if (event.key.startsWith("Arrow")) return event.shiftKey ? "" : event.key.toLowerCase(); // Shift selects text
  const byPlace = /^(?:Key|Digit|Numpad)(.)$/.exec(event.code)?.[1];
  return (/^[a-z0-9]$/i.test(event.key) ? event.key : (byPlace ?? "")).toLowerCase();
}

document.addEventListener("keydown", (event) => {
  // Enter and Esc belong to the input method while it composes. Safari marks that only by the code 229.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.key === "Enter" && (isComposing || event.repeat)) event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !person || $("zoom").open) return;
  if (event.key === "Escape" && !isComposing) return leave();
  const place = (VERDICTS[outline.mode] ?? []).findIndex(([, keys]) => keys.includes(keyOf(event)));
  if (place >= 0 && item) {
    event.preventDefault();
    $("choices").children[place].click();
  }
});
document.addEventListener("visibilitychange", () => {
  if (item && outline.mode === "solve") clock.start(item.token);
});
for (const name of ["scroll", "resize"]) addEventListener(name, pointToMore);
addEventListener("pagehide", () => clock.stop());

$("welcome").onsubmit = (event) => {
  event.preventDefault();
  signIn();
};
$("typing").onsubmit = (event) => {
  event.preventDefault();
  const text = $("typed").value.trim();
  const length = [...text].length;
  if (length > outline.longest_answer) tell(["tooLong"], { length });
  else if (text) send(text, text);
};
$("skip").onclick = () => send("", words.skip);
$("more").onclick = () => scrollBy(0, innerHeight / 2);
$("leave").onclick = leave;
$("retry").onclick = () => (person ? advance("/next") : begin());
$("enlarge").onclick = () => {
  $("large").src = $("picture").src;
  $("zoom").showModal();
  zoomTo(Math.max($("picture").naturalWidth, 1.5 * $("picture").clientWidth));
};
$("larger").onclick = () => zoomTo($("large").clientWidth * 1.5);
$("smaller").onclick = () => zoomTo($("large").clientWidth / 1.5);

const [returning, study] = JSON.parse(sessionStorage.getItem("person")) ?? [];
if ((await begin()) && returning) {
  if (study === outline.study) await enter(returning);
  else tell(["changed"]);
}
