/** What a tournament's pages say. */

/** @import {Board, News, Summary, Tie} from "./feed.js" */

const DAY = 86_400;

/** @param {string} sentence @param {Record<string, string | number>} values */
const fill = (sentence, values) => interpolate(sentence, values, true);

/** @param {{name: string | null, program?: boolean}} someone */
export const nameOf = ({ name, program }) => (name && program ? `${name} (${gettext("program")})` : (name ?? gettext("Deleted player")));

/** The isolates keep a right-to-left name from reordering the sentence. @param {{name: string | null}} someone */
const inSentence = (someone) => `\u2068${nameOf(someone)}\u2069`;

/** @param {number} ms */
export function timeLeft(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const days = Math.round(seconds / DAY);
  if (seconds >= 2 * DAY) return fill(ngettext("%(days)s day", "%(days)s days", days), { days });
  const two = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(seconds)}`;
}

/** @param {number} players */
export const playerCount = (players) => fill(ngettext("%(players)s player", "%(players)s players", players), { players });

/** @param {number} more */
export const andMore = (more) => fill(ngettext("and %(more)s more", "and %(more)s more", more), { more });

/** @param {number} ties in the round */
export function roundName(ties) {
  const names = [gettext("Final"), gettext("Semi-finals"), gettext("Quarter-finals")];
  return names[Math.log2(ties)] ?? fill(gettext("Last %(players)s"), { players: 2 * ties });
}

/** @param {Summary} summary */
export function statusWords({ status, held, format, starts_at: startsAt, started_at: startedAt, entrants }) {
  if (status === "finished") return startedAt ? gettext("The tournament is over.") : gettext("The tournament was called off.");
  if (status === "open" && startsAt) {
    const time = new Date(startsAt).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const begins = fill(gettext("It begins at %(time)s."), { time });
    return format === "knockout" && entrants < 3 ? `${begins} ${gettext("With fewer than three players, it is called off.")}` : begins;
  }
  if (status === "open") return gettext("It begins when the organiser presses Start.");
  if (held === "paused") return gettext("Paused. Games in play go on, and no new ones begin.");
  if (held === "maintenance") return gettext("New games are paused for maintenance.");
  return held ? gettext("The server is full. Games begin as tables come free.") : gettext("The tournament is under way.");
}

/** Whom a knockout's player meets next. @param {Board} board @param {number} own */
function nextWords({ shared }, own) {
  const has = (/** @type {Tie} */ tie) => !tie.winner && tie.sides.some((side) => side?.id === own);
  const round = shared.rounds.findIndex((ties) => ties.some(has));
  const tie = shared.rounds[round]?.find(has) ?? (shared.third && has(shared.third) ? shared.third : null);
  const opponent = tie?.sides.find((side) => side && side.id !== own);
  if (opponent) return fill(gettext("You play %(name)s next."), { name: inSentence(opponent) });
  const feeder = tie && shared.rounds[round - 1]?.[2 * shared.rounds[round].indexOf(tie) + tie.sides.indexOf(null)];
  const [one, two] = feeder?.sides ?? [];
  if (!one || !two) return gettext("Your next opponent is not known yet.");
  return fill(gettext("You play the winner of %(one)s and %(two)s."), { one: inSentence(one), two: inSentence(two) });
}

/** Where the viewer stands. @param {Board} board */
export function ownWords(board) {
  const { me, summary } = board;
  if (!me) return "";
  if (me.doing === "removed") return gettext("The organiser has removed you from this tournament.");
  if (summary.status === "open") return fill(gettext("You are in, %(name)s. Stay on this page, and you will be taken to your game."), { name: inSentence(me) });
  if (!summary.started_at) return "";
  const { place, points } = me;
  const isArena = summary.format === "arena";
  const withPoints = ngettext("You are in place %(place)s, with %(points)s point.", "You are in place %(place)s, with %(points)s points.", points);
  const standing = place ? fill(isArena && summary.status === "running" ? withPoints : gettext("You finished in place %(place)s."), { place, points }) : "";
  if (summary.status === "finished") {
    if (!summary.games) return "";
    if (place !== 1) return standing;
    return summary.leaders > 1 ? gettext("You share first place.") : gettext("You won the tournament!");
  }
  if (me.doing === "withdrawn") return gettext("You are no longer in the tournament.");
  if (me.doing === "out") return gettext("You are out. You can stay and watch the rest.");
  if (me.doing === "busy") return gettext("Your game is waiting for another one of yours to end.");
  if (me.doing === "paused") return `${standing} ${gettext("You get no games until you say that you are back.")}`;
  if (me.doing === "playing") return isArena ? standing : gettext("Your game is on.");
  if (isArena) return `${standing} ${summary.held ? "" : gettext("Finding your next opponent…")}`;
  return board.shared ? nextWords(board, me.id) : gettext("You have another game to come.");
}

/** @param {News} news */
export function newsWords(news) {
  const [name, { minutes }] = [inSentence(news), news];
  /** @type {Record<string, string>} */
  const sentences = {
    removed: news.name ? gettext("The organiser removed %(name)s.") : gettext("The organiser removed a player."),
    renamed: news.name ? gettext("The organiser renamed a player to %(name)s.") : gettext("The organiser renamed a player."),
    paused: gettext("The organiser paused the tournament."),
    resumed: gettext("The organiser let the tournament carry on."),
    decided: gettext("The organiser gave a game to %(name)s."),
    extended: ngettext("The organiser added %(minutes)s minute.", "The organiser added %(minutes)s minutes.", minutes),
    ended: gettext("The organiser ended the tournament early."),
    rerun: gettext("The organiser is running it again."),
  };
  return fill(sentences[news.kind] ?? "", { name, minutes });
}

/** @param {string} doing */
export function doingWords(doing) {
  /** @type {Record<string, string>} */
  const words = { paused: gettext("on a break"), busy: gettext("in another game"), withdrawn: gettext("left"), removed: gettext("removed") };
  return words[doing] ?? "";
}
