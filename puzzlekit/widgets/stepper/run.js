// A recorded call, as Python packs it: which calls are under way at each step, and how they stand.

import { countWhile } from "../shared/numbers.js";

const LEAVING = ["return", "yield", "abandon"];

export class Run {
  constructor(data) {
    this.data = data;
    this.steps = data.steps;
    const depths = [];
    this.depth = this.steps.call.map((call, step) => {
      const { caller } = this.standing(call, step);
      return depths[call] = caller === null ? 0 : depths[caller] + 1;
    });
  }

  /** A call's line, caller and variables at a step. Before it was made, it has none. */
  standing(call, step) {
    const { history } = this.data.calls[call];
    const found = history[countWhile(history.length, (n) => history[n][0] <= step) - 1];
    if (!found) return undefined;
    const [, line, caller, scope] = found;
    return { call, line, caller, scope: this.data.scopes[scope] };
  }

  /** The calls that are under way, the innermost first. */
  stack(step) {
    const stack = [this.standing(this.steps.call[step], step)];
    while (stack.at(-1).caller !== null) stack.push(this.standing(stack.at(-1).caller, step));
    return stack;
  }

  outside(step) {
    return this.data.scopes[this.steps.outside[step]];
  }

  /** The next step in a direction that is in this call, or else in one that made it. */
  over(from, direction) {
    const { call } = this.steps;
    return this.find(
      from,
      direction,
      (step) => call[step] === call[from] || this.depth[step] < this.depth[from],
    );
  }

  /** The step at which this call ends, or from there the next one of the call that made it. */
  out(from, direction) {
    const { call, kind } = this.steps;
    const isEdge = (step) => direction > 0 ? LEAVING.includes(kind[step]) : kind[step] === "call";
    return this.find(
      from,
      direction,
      (step) => (call[step] === call[from] && isEdge(step)) || this.depth[step] < this.depth[from],
    );
  }

  find(from, direction, test) {
    let step = from + direction;
    while (step > 0 && step < this.depth.length - 1 && !test(step)) step += direction;
    return step;
  }
}
