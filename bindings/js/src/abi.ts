// The parts of likewise.h that the package uses. A test has a C compiler check the structs.

import { bool, f32, f64, struct, u32, u64 } from "./layout.js";

export const UTF8 = 0;
export const UTF16 = 1;
export const Kind = { blank: 0, text: 1, number: 2, boolean: 5, error: 6 } as const;
export const AnswerKind = { choice: 0, value: 1, skip: 2, model: 3 } as const;

// In these enums, each name is at the index of its number.
export const STATUSES = [
  "ok",
  "invalid",
  "syntax",
  "too-large",
  "out-of-memory",
  "unsupported",
  "no-examples",
  "contradiction",
  "no-program",
  "callback",
  "busy",
  "panic",
  "cancelled",
] as const;
export const DOUBTS = [
  null,
  "no-value",
  "rivals",
  "unusual",
  "thin-evidence",
  "cancelled",
] as const;
export const STOPS = ["finished", "steps", "bytes", "programs", "cancelled", "exhausted"] as const;
export const DATE_ORDERS = ["locale", "month-first", "day-first", "year-first"] as const;
export const DECIMALS = ["locale", "point", "comma"] as const;
export const POLICIES = ["weighted", "maximin", "random"] as const;
export const DIALECTS = ["excel", "libreoffice"] as const;
export const REQUESTS = ["program", "algorithms", "programs", "retry"] as const;
export const VALIDITIES = ["valid", "repaired", "useless"] as const;

export const lw_text = struct({ data: u32, length: u32, encoding: u32 });

export const lw_message = struct({
  text: lw_text,
  code: lw_text,
  wording: lw_text,
  arguments: u32,
  argument_count: u32,
});

export const lw_cell = struct({ text: lw_text, kind: u32, number: f64 });

export const lw_column = struct({
  length: u32,
  texts: u32,
  buffer: lw_text,
  offsets: u32,
  wide_offsets: u32,
  views: u32,
  view_buffers: u32,
  view_buffer_count: u32,
  validity: u32,
  validity_offset: u32,
  kinds: u32,
  numbers: u32,
});

export const lw_batch = struct({
  size: u32,
  length: u32,
  columns: u32,
  column_count: u32,
  first_position: u64,
  positions: u32,
  ids: u32,
});

export const lw_marks = struct({
  size: u32,
  length: u32,
  confidences: u32,
  doubts: u32,
  rows_to_keep: u32,
  rows_to_keep_count: u32,
});

export const lw_conventions = struct({
  size: u32,
  locale: lw_text,
  date_order: u32,
  decimal: u32,
  epoch: u32,
  pivot: u32,
});

export const lw_options = struct({
  size: u32,
  bytes: u32,
  steps: u64,
  programs: u64,
  seed: u64,
  strategy: u32,
  policy: u32,
  objective: u32,
  misses: u32,
  beam_width: u32,
  population: u32,
  step_beam: u32,
  max_steps: u32,
  step_form: u32,
});

export const lw_progress = struct({ steps: u64, programs: u64, bytes: u32 });

export const lw_suspect = struct({ id: u64, typed: lw_cell, expected: lw_cell, message: u32 });

export const lw_summary = struct({
  stop: u32,
  has_program: bool,
  worth_offering: bool,
  spent: lw_progress,
  description: u32,
  suspects: u32,
  suspect_count: u32,
});

export const lw_rule = struct({ program: lw_text, description: u32 });

export const lw_choice = struct({ value: lw_cell, weight: f32, rule: lw_rule });

export const lw_choices = struct({
  id: u64,
  inputs: u32,
  input_count: u32,
  choices: u32,
  choice_count: u32,
});

export const lw_answer = struct({ kind: u32, choice: u32, value: lw_cell });

export const lw_details = struct({
  language: lw_text,
  expression: lw_text,
  description: u32,
  width: u32,
  columns: u32,
  column_count: u32,
  headers: u32,
  header_count: u32,
});

export const lw_spreadsheet = struct({
  size: u32,
  dialect: u32,
  first_row: u32,
  references: u32,
  reference_count: u32,
  functions: u32,
  function_count: u32,
  separator: u32,
  decimal_comma: u32,
  is_localised: u32,
});

export const lw_request = struct({ kind: u32, count: u32, algorithms: lw_text });

export const lw_review = struct({
  validity: u32,
  program: lw_text,
  fits: u32,
  fit_count: u32,
  fault: u32,
});

export const lw_reviews = struct({ reviews: u32, review_count: u32 });
