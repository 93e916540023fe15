// Fills a column from one example, answers the engine's questions, and reuses the program.
import { fill, init, Program, Session } from "likewise";

await init();

const { values, program } = fill(["Ada Lovelace", "Alan Turing", "Grace Hopper"], ["Lovelace, A."]);
console.log(values.join("\n"));
console.log(Program.load(program.save()).apply(["Emmy Noether"]).join("\n"));

const places = ["Leuven, Belgium, 2009", "Corvallis, OR, USA, 2007", "Austin, TX, USA, 2011"];
const whatThePersonWouldSay = ["Belgium", "USA", "USA"];
const session = new Session(places);
session.setExample(0, "Belgium");
let filled = session.fill();
while (filled.question) {
  session.answer({ value: whatThePersonWouldSay[filled.question.row] });
  filled = session.fill();
}
session.free();
console.log(filled.values.join("\n"));
