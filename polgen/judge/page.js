// The judges' page. Whatever comes from the server is put in as text, never as markup.

const WORDS = {
  en: {
    name: "Your name",
    comeBack: "Stop whenever you like. Give the same name later to go on where you were.",
    language: "Language of the questions",
    start: "Start",
    send: "Send",
    briefing: "What you need to know",
    question: "Question",
    answer: "Answer",
    empty: "(no answer)",
    thanks: "That was the last one. Thank you!",
    saved: "Everything is saved, and you can close this page.",
    failed: "That did not go through. Try again, or tell whoever runs this test.",
    stale: "The server was restarted. Please give this one again.",
    noPicture: "The picture did not load. Reload the page, or tell whoever runs this test.",
    turing: {
      title: "Person or machine?",
      about: "You will see a picture, a question about it and one answer. Say whether a person or a machine gave that answer.",
      prompt: "Who gave this answer?",
      choices: ["A person", "A machine"],
    },
    score: {
      title: "How good is the answer?",
      about: "You will see a picture, a question about it and one answer. Say whether that answer is wrong, partly right or right.",
      prompt: "Is this answer right?",
      choices: ["Wrong", "Partly right", "Right"],
    },
    answering: {
      title: "Answer the questions",
      about: "You will see a picture and a question about it. Answer in your own words: a word, a phrase or a sentence.",
    },
  },
  zh: {
    name: "你的名字",
    comeBack: "可以随时停下。下次输入同一个名字，就能接着做。",
    language: "问题的语言",
    start: "开始",
    send: "提交",
    briefing: "说明",
    question: "问题",
    answer: "回答",
    empty: "（没有回答）",
    thanks: "全部完成，谢谢！",
    saved: "结果都已保存，可以关闭本页了。",
    failed: "提交没有成功。请再试一次，或联系测试的组织者。",
    stale: "服务器重启过，请重新提交这一题。",
    noPicture: "图片没有加载出来。请刷新页面，或联系测试的组织者。",
    turing: {
      title: "是人还是机器？",
      about: "你会看到一张图片、一个问题和一个回答。请判断这个回答来自人还是机器。",
      prompt: "这个回答来自谁？",
      choices: ["人", "机器"],
    },
    score: {
      title: "回答得怎么样？",
      about: "你会看到一张图片、一个问题和一个回答。请判断这个回答是错误、部分正确还是正确。",
      prompt: "这个回答对吗？",
      choices: ["错误", "部分正确", "正确"],
    },
    answering: {
      title: "回答问题",
      about: "你会看到一张图片和一个问题。请用自己的话回答，一个词、一个短语或一句话都可以。",
    },
  },
};

// Each choice is a reply and its keys. The first key is the one shown.
const CHOICES = {
  turing: [["person", ["p", "arrowleft"]], ["machine", ["m", "arrowright"]]],
  score: [[0, ["0"]], [1, ["1"]], [2, ["2"]]],
  answer: [],
};

const $ = (id) => document.getElementById(id);
const { mode, languages } = await (await fetch("/outline")).json();
let words;
let person = null;
let item = null; // the one on show; null while none can be replied to

function speak(lang) {
  const own = Object.hasOwn(WORDS, lang) ? lang : "en";
  words = { ...WORDS[own], ...WORDS[own][mode === "answer" ? "answering" : mode] };
  document.documentElement.lang = own;
  document.title = words.title;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = words[element.dataset.text] ?? "";
  }
  $("answer").dataset.empty = words.empty;
  $("briefing").lang = $("question").lang = $("answer").lang = $("typed").lang = lang;
  $("choices").replaceChildren(...CHOICES[mode].map(choiceButton));
}

function choiceButton([reply, keys], place) {
  const button = document.createElement("button");
  const key = document.createElement("kbd");
  key.textContent = keys[0].toUpperCase();
  button.append(words.choices[place], key);
  button.addEventListener("click", async (event) => {
    if (!item || event.detail > 1) return; // a double click must not judge the next item unseen
    button.classList.add("chosen");
    await send(reply);
    button.classList.remove("chosen");
  });
  return button;
}

function languageChoice(lang, place) {
  const label = document.createElement("label");
  const input = Object.assign(document.createElement("input"), { type: "radio", name: "lang", value: lang });
  input.checked = place === 0;
  input.addEventListener("change", () => speak(lang));
  let name = lang;
  try {
    name = new Intl.DisplayNames([lang], { type: "language" }).of(lang);
  } catch {
    // A code that the browser does not know stands for itself.
  }
  label.append(input, " ", name);
  return label;
}

function showOnly(id) {
  for (const part of ["welcome", "work", "finished"]) $(part).hidden = part !== id;
  $("status").hidden = id === "welcome";
}

async function post(path, fields) {
  const asker = person;
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...person, ...fields }),
    });
    const turn = await response.json();
    if (!response.ok) throw new Error(turn.error);
    if (person === asker) await show(turn);
    return true;
  } catch (error) {
    $("trouble").textContent = `${words.failed} (${error.message})`;
    return false;
  }
}

async function show(turn) {
  const asker = person;
  let trouble = turn.stale ? words.stale : "";
  let isSeen = Boolean(turn.item);
  if (turn.item) {
    // The picture and its texts change together, so that no question is read beside the wrong picture.
    const picture = Object.assign(new Image(), { id: "picture", alt: "", src: `/pictures/${turn.item.token}` });
    await picture.decode().catch(() => ([trouble, isSeen] = [words.noPicture, false]));
    if (person !== asker) return;
    const isRepeat = turn.stale && $("question").textContent === turn.item.question;
    picture.classList.toggle("wide", picture.naturalWidth >= 2 * picture.naturalHeight);
    $("picture").replaceWith(picture);
    scrollTo(0, 0); // a long answer may have been read to its end
    $("briefed").hidden = !turn.item.briefing;
    $("briefing").textContent = turn.item.briefing;
    $("question").textContent = turn.item.question;
    $("answer").textContent = turn.item.answer ?? "";
    if (!isRepeat) $("typed").value = "";
  }
  $("trouble").textContent = trouble;
  $("who").textContent = person.judge;
  $("count").textContent = `${turn.done} / ${turn.total}`;
  Object.assign($("progress"), { max: turn.total, value: turn.done });
  showOnly(turn.item ? "work" : "finished");
  if (mode === "answer") $("typed").focus();
  else document.activeElement.blur(); // an input method takes keys only while a field has the focus
  item = isSeen ? turn.item : null;
}

async function send(reply) {
  const [sent, sender] = [item, person];
  item = null;
  if (!(await post("/reply", { token: sent.token, reply })) && person === sender) item = sent;
}

async function enter(who) {
  person = who;
  speak(who.lang);
  if (await post("/next", {})) sessionStorage.setItem("person", JSON.stringify(who));
  else leave();
}

function leave() {
  person = item = null;
  sessionStorage.removeItem("person");
  speak(new FormData($("welcome")).get("lang"));
  showOnly("welcome");
  $("name").select();
  $("name").focus();
}

// With an input method on, or a layout whose digits need Shift, only the key's place tells which it is.
function keyOf(event) {
  const byPlace = /^(?:Key|Digit|Numpad)(.)$/.exec(event.code)?.[1];
  const isPlain = /^[a-z0-9]$|^Arrow/i.test(event.key);
  return (isPlain ? event.key : (byPlace ?? "")).toLowerCase();
}

document.addEventListener("keydown", (event) => {
  // Enter and Esc belong to the input method while it composes. Safari marks that only by the code 229.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.key === "Enter" && (isComposing || event.repeat)) event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !$("welcome").hidden) return;
  if (event.key === "Escape" && !isComposing) return leave();
  const place = CHOICES[mode].findIndex(([, keys]) => keys.includes(keyOf(event)));
  if (place >= 0) {
    event.preventDefault();
    $("choices").children[place].click();
  }
});

$("welcome").addEventListener("submit", (event) => {
  event.preventDefault();
  enter({ judge: $("name").value.trim(), lang: new FormData($("welcome")).get("lang") });
});
$("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  if (item && $("typed").value.trim()) send($("typed").value);
});
$("leave").addEventListener("click", leave);

$("languages").append(...languages.map(languageChoice));
$("languages").hidden = languages.length < 2;
$("typing").hidden = mode !== "answer";
$("judging").hidden = $("answer").hidden = mode === "answer";
const returning = JSON.parse(sessionStorage.getItem("person"));
if (returning && languages.includes(returning.lang)) await enter(returning);
else leave();
