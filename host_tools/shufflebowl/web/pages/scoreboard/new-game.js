// The phone's dialog for the game, the names and the house options.

import { byId, html, redraw, replace } from "../common/dom.js";
import { listOf } from "./board.js";
import { commandAndClose, onClick, openDialog, sayWhom } from "./dialogs.js";
import { agreesDespite, emptyTeam, lossByNewGame, partyPassedOver, repeatedName } from "./doubts.js";
import { fetchRegulars } from "./regulars.js";
import { latestScene, refuse } from "./remote.js";
import { addSeat, field, nameIn, option, replaceSeats, seats, showSeats, valuesOf } from "./seats.js";

const TWO_GUESTS = [{}, {}];
const SETTINGS = ["game", "target", "house", "frames", "two-teams", "series", "threesixnine"];
const form = byId("new-game-form");

let regulars = [];

export const helpLines = ({ help }) => help.map((line) => html("span", {}, line));

export async function openNewGame() {
  const { catalogue } = latestScene();
  redraw(byId("game"), catalogue, () => catalogue.map(({ name, title }) => option(name, title)));
  if (seats().length === 0) restoreDraft();
  showForm();
  openDialog("new-game", () => null);
  regulars = await fetchRegulars();
  showForm();
}

const chosenRules = () => latestScene().catalogue.find(({ name }) => name === byId("game").value);
const valueKey = (element) => (element.type === "checkbox" ? "checked" : "value");

/** A phone may reload the page at any time, so the form is stored until its game has started. */
function saveDraft() {
  const settings = SETTINGS.map(byId).map((element) => [element.id, element[valueKey(element)]]);
  sessionStorage.newGame = JSON.stringify({ settings, players: seats().map(valuesOf) });
}

function restoreDraft() {
  const { settings = [], players = TWO_GUESTS } = JSON.parse(sessionStorage.newGame ?? "{}");
  for (const [id, value] of settings) byId(id)[valueKey(byId(id))] = value;
  replaceSeats(players);
}

function showForm() {
  const rules = chosenRules();
  showSeats(rules, regulars);
  for (const element of form.querySelectorAll("[data-option]")) {
    element.hidden = !rules.options.includes(element.dataset.option);
  }
  byId("house-choice").hidden = !form.querySelector(".house [data-option]:not([hidden])");
  form.classList.toggle("with-house", byId("house").checked && !byId("house-choice").hidden);
  form.classList.toggle("with-two-teams", byId("two-teams").checked);
  replace(byId("game-help"), helpLines(rules));

  const count = seats().length;
  const lastNames = listOf(lastPlayers().map(({ name }) => name));
  byId("same-players").hidden = !lastNames || lastNames === listOf(seats().map(nameToPlay));
  sayWhom("same-players", lastNames);
  byId("add-seat").hidden = count >= rules.most;
  byId("start").textContent = count === 1 ? "Start for 1 player" : `Start for ${count} players`;
}

const nameToPlay = (seat) => nameIn(seat) || field(seat, "name").placeholder;

const lastPlayers = () => latestScene().state.players.filter(({ dropped }) => !dropped);

function seatSamePlayers() {
  // A match's handicaps are the league's, and must not become these people's usual ones.
  const players = lastPlayers().map((player) => (latestScene().state.ticket ? { ...player, handicap: null } : player));
  replaceSeats(players);
  byId("two-teams").checked = players.some(({ team }) => team);
  byId("house").checked ||= players.some(({ team, handicap, notap }) => team || handicap || notap);
  showForm();
  saveDraft();
}

/** Only what is in view is sent. A blank is not, so a regular keeps their usual options. */
const valueOf = (element) => element.offsetParent && element[valueKey(element)];

function chosenOptions() {
  const options = ["frames", "target"].filter((name) => valueOf(byId(name))).map((name) => [name, byId(name).value]);
  if (valueOf(byId("series"))) options.push(["series", 3]);
  if (valueOf(byId("threesixnine"))) options.push(["threesixnine", 1]);
  for (const [index, seat] of seats().entries()) {
    for (const name of ["handicap", "notap", "team"].filter((each) => valueOf(field(seat, each)))) {
      options.push([name, index + 1, Number(field(seat, name).value)]);
    }
  }
  return options;
}

async function start() {
  const rules = chosenRules();
  const { state } = latestScene();
  const names = seats().map(nameToPlay);
  if (names.length > rules.most) return refuse(`${rules.title} is for ${rules.most} at most. Remove the others.`);
  const doubts = [
    names.map((name, at) => repeatedName(name, names.slice(0, at))).find(Boolean),
    emptyTeam(seats().map((seat) => valueOf(field(seat, "team"))).filter(Boolean)),
    lossByNewGame(state),
    partyPassedOver(state, names),
  ];
  if (!agreesDespite(doubts, "Start the new game anyway?")) return;
  const chosen = { game: rules.name, names, options: [...chosenOptions(), ["remember", 1]] };
  if (!(await commandAndClose({ new_game: chosen }, { relyingOn: ["at_stake"] }))) return;
  delete sessionStorage.newGame;
  // A guest's options were for this game, and are not for whoever is named in that seat next.
  replaceSeats(seats().map(valuesOf).map((player) => (player.name.trim() ? player : { team: player.team })));
  scrollTo(0, 0);
}

/** Enter moves on, as a phone's keyboard promises. Only the Start button starts a game. */
function moveOnAtEnter(event) {
  if (event.key !== "Enter" || event.isComposing || event.target.matches("button")) return;
  event.preventDefault();
  const seat = event.target.closest(".seat");
  if (seat) (seat.nextElementSibling ? field(seat.nextElementSibling, "name") : byId("start")).focus();
}

onClick("open-new-game", openNewGame);
onClick("same-players", seatSamePlayers);
onClick("add-seat", () => {
  const seat = addSeat();
  showForm();
  field(seat, "name").focus();
});
onClick("start", () => form.reportValidity() && start());
form.addEventListener("input", () => {
  showForm();
  saveDraft();
});
form.addEventListener("keydown", moveOnAtEnter);
