// Text reaches the page only through text nodes, so markup in it stays text.
const byId = (id) => document.getElementById(id);
const percent = (chance) => `${Math.round(100 * chance)}%`;
let panels = [];
let latest = 0; // only the newest request may draw

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function say(message, isError = false) {
  byId("status").textContent = message;
  byId("status").classList.toggle("error", isError);
}

async function call(path, request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`api/${path}`, request && options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

async function whenAnswered(calls, draw) {
  const mine = ++latest;
  try {
    const answers = await Promise.all(calls);
    if (mine === latest) draw(answers);
  } catch (error) {
    if (mine === latest) say(error.message, true);
  }
}

function drawPanel(text, method, words, rivals) {
  const section = byId("panel").content.firstElementChild.cloneNode(true);
  const characters = Array.from(text); // the API counts code points
  const rivalKeys = new Map(rivals.map((word) => [word.start, word.key]));
  const paragraph = section.querySelector(".tagged");
  section.querySelector("h2").textContent = method;
  let position = 0;
  const marks = words.map((word, number) => {
    const button = element("button", word.text, element("small", word.synset));
    Object.assign(button, { className: "word", title: word.definition, tabIndex: number ? -1 : 0 });
    button.classList.toggle("differs", rivalKeys.get(word.start) !== word.key);
    button.addEventListener("click", () => explain(word.start));
    button.addEventListener("keydown", (event) => moveFocus(event, marks, number));
    paragraph.append(characters.slice(position, word.start).join(""), button);
    position = word.end;
    return { word, button };
  });
  paragraph.append(characters.slice(position).join(""));
  return { section, text, method, marks };
}

function moveFocus(event, marks, number) {
  const next = marks[{ ArrowLeft: number - 1, ArrowRight: number + 1, Home: 0, End: marks.length - 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  marks[number].button.tabIndex = -1;
  next.button.tabIndex = 0;
  next.button.focus();
}

function drawExplanation(panel, answer) {
  const clues = new Set(answer?.evidence.map((clue) => clue.start));
  for (const { word, button } of panel.marks) {
    button.setAttribute("aria-pressed", word.start === answer?.start);
    button.classList.toggle("clue", clues.has(word.start));
  }
  const detail = panel.section.querySelector(".detail");
  if (!answer) return detail.replaceChildren(element("p", "This method gives that word no sense."));
  const evidence = answer.evidence.flatMap((clue) => [" ", element("mark", clue.text)]);
  const otherwise = answer.candidates.length > 1 ? "No single word decided." : "It has only one sense.";
  const rows = answer.candidates.map(({ confidence, definition, synset }) =>
    element(
      "li",
      element("span", percent(confidence)),
      Object.assign(element("meter"), { value: confidence, ariaHidden: "true" }),
      element("span", definition, " ", element("small", synset)),
    ),
  );
  const reason = evidence.length ? element("p", "Evidence:", ...evidence) : element("p", otherwise);
  detail.replaceChildren(element("h3", answer.text), reason, element("ol", ...rows));
}

function explain(start) {
  const calls = panels.map(({ text, method, marks }) =>
    marks.some(({ word }) => word.start <= start && start < word.end) ? call("explain", { text, method, start }) : null,
  );
  whenAnswered(calls, (answers) => panels.forEach((panel, number) => drawExplanation(panel, answers[number])));
}

function tag(event) {
  event?.preventDefault();
  const text = byId("text").value.toWellFormed();
  const methods = [byId("method").value, byId("other").value].filter(Boolean);
  say("Reading…");
  whenAnswered(methods.map((method) => call("tag", { text, method, fields: ["definition"] })), (answers) => {
    panels = methods.map((method, n) => drawPanel(text, method, answers[n].words, answers.at(n - 1).words));
    byId("results").replaceChildren(...panels.map((panel) => panel.section));
    const differing = panels[0].section.querySelectorAll(".differs").length;
    const comparison = methods.length > 1 ? ` The methods differ on ${differing}, underlined.` : "";
    say(`${answers[0].words.length} words have a sense.${comparison} Click one, or use Tab, the arrow keys and Enter.`);
  });
}

const about = await call("methods");
byId("lexicon").textContent = `Senses from ${about.lexicon}.`;
for (const name of about.methods) {
  byId("method").add(new Option(name, name, false, name === about.default));
  byId("other").add(new Option(name, name));
}
byId("form").addEventListener("submit", tag);
byId("method").addEventListener("change", tag);
byId("other").addEventListener("change", tag);
byId("text").addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && tag(event));
tag();
