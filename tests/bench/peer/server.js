// A four-seat stand-in for Naija Classic on boardgame.io, set up to be as quick as it can be:
// no undo history, and no catching. Usage: node server.js PORT [DATABASE_URL]

const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

const FULL = [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14];
const SHORT = [1, 2, 3, 5, 7, 10, 11, 13, 14];
const SUITS = { circle: FULL, triangle: FULL, cross: SHORT, square: SHORT, star: [1, 2, 3, 4, 5, 7, 8] };
const PACK = Object.entries(SUITS).flatMap(([shape, numbers]) => numbers.map((number) => `${shape}-${number}`));
const PICKS = { 2: 2, 5: 3 };

const shapeOf = (card) => card.split("-")[0];
const numberOf = (card) => Number(card.split("-")[1]);

function follows(G, card) {
  const top = G.pile.at(-1);
  if (G.pick) return numberOf(card) === numberOf(top);
  if (card === "whot") return true;
  return G.need ? shapeOf(card) === G.need : shapeOf(card) === shapeOf(top) || numberOf(card) === numberOf(top);
}

function draw(G, random, seat, count) {
  if (G.market.length < count) G.market.push(...random.Shuffle(G.pile.splice(0, G.pile.length - 1)));
  G.blocked ||= G.market.length < count;
  G.hands[seat].push(...G.market.splice(0, count));
  G.called[seat] = false;
}

const hidden = (move) => ({ move, client: false });

const whot = {
  name: "whot",
  disableUndo: true,
  setup({ random }) {
    const [top, ...rest] = random.Shuffle(PACK);
    const market = random.Shuffle([...rest, ...Array(5).fill("whot")]);
    const hands = [0, 1, 2, 3].map(() => market.splice(0, 6));
    return { hands, market, pile: [top], pick: 0, need: null, called: [false, false, false, false], blocked: false };
  },
  moves: {
    play: hidden(({ G, ctx, events, random }, card, need) => {
      const seat = Number(ctx.currentPlayer);
      const place = G.hands[seat].indexOf(card);
      if (place < 0 || !follows(G, card)) return INVALID_MOVE;
      G.pile.push(...G.hands[seat].splice(place, 1));
      G.need = card === "whot" ? need : null;
      const number = numberOf(card);
      G.pick += PICKS[number] ?? 0;
      if (number === 14) [1, 2, 3].forEach((ahead) => draw(G, random, (seat + ahead) % 4, 1));
      else if (number !== 1) events.endTurn({ next: String((seat + (number === 8 ? 2 : 1)) % 4) });
    }),
    market: hidden(({ G, ctx, events, random }) => {
      draw(G, random, Number(ctx.currentPlayer), G.pick || 1);
      G.pick = 0;
      events.endTurn();
    }),
    call: hidden(({ G, ctx }) => {
      G.called[ctx.currentPlayer] = true;
    }),
  },
  endIf: ({ G }) => (G.blocked || G.hands.some((hand) => !hand.length) ? { over: true } : undefined),
  playerView: ({ G, ctx, playerID }) => ({
    hand: G.hands[playerID],
    playable: ctx.currentPlayer === playerID ? G.hands[playerID].filter((card) => follows(G, card)) : [],
    counts: G.hands.map((hand) => hand.length),
    top: G.pile.at(-1),
    market: G.market.length,
    pick: G.pick,
    need: G.need,
    called: G.called,
  }),
};

const [port, address] = process.argv.slice(2);
const db = address ? new PostgresStore(address, { logging: false }) : undefined;
const server = Server({ games: [whot], db, origins: true });
// It has no setting for the address, and a benchmark should not listen beyond loopback.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port));
