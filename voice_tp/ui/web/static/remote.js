// Buttons and typing. Each sends words that could have been spoken, and names the prompt they reply to.

import { $ } from "./dom.js";

const SETTLE_MS = 400; // a second tap this soon was aimed at the prompt before
const RENEW_HOLD_MS = 1000;
const PROBLEM_MS = 4000;

export class Remote {
  constructor(send) {
    this.send = send;
    this.asking = null;
    this.settling = null;
    this.holding = null;
    this.fading = null;
    document.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-say]");
      if (button && !this.settling) this.say(button.dataset.say);
    });
    $("reply").onsubmit = (event) => {
      event.preventDefault();
      if ($("answer").value.trim() && this.say($("answer").value)) $("answer").value = "";
    };
    this.wireTalkButton($("talk"));
  }

  say(words) {
    this.settle();
    return this.send({ say: words, prompt: document.body.dataset.prompt });
  }

  follow({ prompt, card }) {
    document.body.dataset.prompt = prompt;
    this.settle();
    if (!card.paused && card.text !== this.asking) {
      this.asking = card.text;
      if ($("answer").value) this.dropDraft();
    }
    $("answer").placeholder = card.kind === "answer" ? "Type the answer" : "Type to the host";
    $("pause-game").hidden = card.paused;
    $("resume-game").hidden = !card.paused;
  }

  /** Neither half of an unfinished answer may go to the next prompt, so the typing is stopped too. */
  dropDraft() {
    $("answer").value = "";
    $("answer").blur();
    this.complain("The game moved on while you were typing.");
  }

  settle() {
    const mark = (busy) => ["options", "others", "controls"].forEach((id) => $(id).setAttribute("aria-disabled", busy));
    clearTimeout(this.settling);
    mark(true);
    this.settling = setTimeout(() => {
      this.settling = null;
      mark(false);
    }, SETTLE_MS);
  }

  complain(problem) {
    $("problem").textContent = problem;
    clearTimeout(this.fading);
    this.fading = setTimeout(() => ($("problem").textContent = ""), PROBLEM_MS);
  }

  wireTalkButton(button) {
    const hold = () => {
      if (this.holding) return;
      this.send({ talk: true });
      this.holding = setInterval(() => this.send({ talk: true }), RENEW_HOLD_MS);
      button.classList.add("held");
    };
    const release = () => {
      if (!this.holding) return;
      clearInterval(this.holding);
      this.holding = null;
      this.send({ talk: false });
      button.classList.remove("held");
    };
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      hold();
    };
    button.onkeydown = ({ key }) => {
      if (key === " " || key === "Enter") hold();
    };
    button.onpointerup = button.onpointercancel = button.onkeyup = button.onblur = release;
    button.oncontextmenu = (event) => event.preventDefault(); // a long press would open it
    document.addEventListener("visibilitychange", release);
  }
}
