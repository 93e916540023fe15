// Likewise learns a program from a few examples, and fills a column with it.

export type { ArrowColumn, ArrowVector } from "./arrow.js";
export type { Cell, Column, Value } from "./cells.js";
export { init, type Poll, type Progress, type Source } from "./engine.js";
export { LikewiseError, type Message, type Status } from "./error.js";
export { explainDoubt } from "./filled.js";
export type { Choice, Doubt, Filled, Question, Suspect } from "./filled.js";
export type { IntegerType } from "./numbers.js";
export type { Options } from "./options.js";
export { Program, type Spreadsheet } from "./program.js";
export type { ProposalRequest, Review } from "./proposals.js";
export { type Answer, fill, Session } from "./session.js";
export type { Inputs, Table } from "./table.js";
