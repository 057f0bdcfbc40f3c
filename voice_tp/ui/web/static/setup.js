// The form for a new game. The game says what it may offer, and checks what is filled in.

import { $, capitalised, html } from "./dom.js";

const inputs = (parent) => [...parent.querySelectorAll("input")];
const tick = (words, attributes) => html("label", { class: "line" }, html("input", { type: "checkbox", ...attributes }), words);

export class Setup {
  constructor(start, scene) {
    this.scene = scene;
    this.waiting = false;
    const send = () => {
      $("replace").close();
      $("plan-problem").textContent = "";
      this.waiting = true;
      start(this.plan());
    };
    $("new-game").onclick = $("set-up").onclick = () => this.open();
    $("add-seat").onclick = () => this.addSeat().focus();
    $("presets").onchange = () => this.showSwitches();
    $("cancel").onclick = () => $("setup").close();
    $("keep").onclick = () => ["replace", "setup"].forEach((id) => $(id).close());
    $("start-anyway").onclick = send;
    $("plan").onsubmit = (event) => {
      event.preventDefault();
      if (this.waiting) return;
      if (scene.stage === "playing") $("replace").showModal();
      else send();
    };
  }

  open() {
    const { form, players } = this.scene;
    this.waiting = false;
    $("plan-problem").textContent = "";
    $("seats").replaceChildren();
    for (let seat = 0; seat < Math.max(form.fewest, players.length); seat++) this.addSeat(players[seat]);
    $("teams").checked = form.teams;
    $("presets").replaceChildren(...form.presets.map(({ name, label }) =>
      html("label", { class: "preset" },
        html("input", { type: "radio", name: "preset", value: name, checked: name === form.preset }),
        html("span", {}, html("b", {}, capitalised(name)), label))));
    this.showSwitches();
    $("deck-choice").hidden = form.decks.length === 0;
    $("decks").replaceChildren(...form.decks.map(({ name, chosen }) => tick(name, { value: name, checked: chosen })));
    $("setup").showModal();
  }

  addSeat({ name = "", child = false, choices = false } = {}) {
    const { most, longest_name: maxlength } = this.scene.form;
    const title = `Player ${$("seats").children.length + 1}`;
    const field = html("input", { value: name, maxlength, placeholder: title, "aria-label": title, autocomplete: "off" });
    $("seats").append(html("div", { class: "seat", role: "group", "aria-label": `Seat of ${title.toLowerCase()}` },
      field, tick("Child", { checked: child }), tick("Choices", { checked: choices })));
    $("add-seat").hidden = $("seats").children.length >= most;
    return field;
  }

  get preset() {
    return inputs($("presets")).find(({ checked }) => checked).value;
  }

  showSwitches() {
    const { presets, switches } = this.scene.form;
    const { rules } = presets.find(({ name }) => name === this.preset);
    $("switches").replaceChildren(...switches.map(({ name, label }) =>
      typeof rules[name] === "boolean"
        ? tick(label, { name, checked: rules[name] })
        : html("label", { class: "line" }, html("input", { type: "number", name, value: rules[name] }), label)));
  }

  plan() {
    const players = [...$("seats").children].map(inputs).map(([name, child, choices]) =>
      ({ name: name.value, child: child.checked, choices: choices.checked }));
    const setting = ({ name, type, checked, value }) => [name, type === "checkbox" ? checked : Number(value)];
    return {
      players: players.filter(({ name }) => name.trim()),
      teams: $("teams").checked,
      preset: this.preset,
      rules: Object.fromEntries(inputs($("switches")).map(setting)),
      decks: inputs($("decks")).filter(({ checked }) => checked).map(({ value }) => value),
    };
  }

  complain(problem) {
    this.waiting = false;
    $("plan-problem").textContent = problem;
  }

  /** The prompt has changed, so a plan that was sent has been taken. */
  finish() {
    if (this.waiting && this.scene.stage === "playing") $("setup").close();
    this.waiting = false;
  }
}
