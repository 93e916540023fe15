// What is asked of a language model, and what came of its replies.

import { lw_request, lw_review, lw_reviews, REQUESTS, VALIDITIES } from "./abi.js";
import { numberOf, whole } from "./checks.js";
import type { Engine } from "./engine.js";
import type { Message } from "./error.js";
import { u64 } from "./layout.js";
import type { Scope } from "./scope.js";

/**
 * What to ask a model for: one program, some algorithms in plain words, a program for each of the
 * algorithms in its reply, or another program given how the proposals so far have failed.
 */
export type ProposalRequest =
  | { readonly kind: "program" }
  | { readonly kind: "algorithms"; readonly count: number }
  | { readonly kind: "programs"; readonly algorithms: string }
  | { readonly kind: "retry" };

/** The report on one reply. */
export interface Review {
  /** Whether it is a program as it stands, had to be changed, or has nothing of use. */
  readonly validity: (typeof VALIDITIES)[number];
  /** The program as the engine took it, with `?` for each hole. */
  readonly expression: string;
  /** The rows whose examples it fits. */
  readonly fits: readonly number[];
  /** Why it is not valid. */
  readonly fault: Message | null;
}

export function writeRequest(scope: Scope, request: ProposalRequest): number {
  return scope.put(lw_request, {
    kind: numberOf("kind", REQUESTS, request.kind),
    count: request.kind === "algorithms" ? whole("count", request.count) : 0,
    algorithms: scope.text(request.kind === "programs" ? request.algorithms : ""),
  });
}

export function readReviews(engine: Engine, at: number): Review[] {
  const { reviews, review_count } = engine.read(lw_reviews, at);
  return engine.readArray(lw_review, reviews, review_count).map((review) => ({
    validity: VALIDITIES[review.validity],
    expression: engine.readText(review.program),
    fits: engine.readArray(u64, review.fits, review.fit_count),
    fault: engine.readOptionalMessage(review.fault),
  }));
}
