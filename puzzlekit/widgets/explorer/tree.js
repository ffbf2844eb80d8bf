// The explorer's tree: which nodes are folded, and which column each open one starts in.
// Nothing here recurses, because a tree may be thousands of levels deep.

const SMALL_TREE = 60; // A tree of at most this many nodes starts unfolded.

export class Tree {
  constructor(data) {
    const count = data.parent.length;
    const numbers = (first = 0) => new Int32Array(count).fill(first);
    Object.assign(this, { data, count, parent: data.parent, steps: data.steps });
    this.children = Array.from(data.parent, () => []);
    this.depth = numbers();
    for (let node = 1; node < count; node++) {
      this.children[this.parent[node]].push(node);
      this.depth[node] = this.depth[this.parent[node]] + 1;
    }
    this.size = numbers(1);
    this.firstStep = numbers();
    for (let step = this.steps.length - 1; step > 0; step--) {
      if (this.steps[step] > 0) this.firstStep[this.steps[step]] = step;
    }
    // For each node, the step at which a solution below it is first found.
    this.winStep = this.firstStep.map((step, node) =>
      this.look(node).outcome === "solution" ? step : this.steps.length
    );
    for (let node = count - 1; node > 0; node--) {
      const parent = this.parent[node];
      this.size[parent] += this.size[node];
      this.winStep[parent] = Math.min(this.winStep[parent], this.winStep[node]);
    }
    this.unfinished = new Set(data.unfinished);
    this.faults = new Map(data.faults.map((fault) => [fault.node, fault.kind]).reverse());
    // The layout, in columns and rows. It holds for the nodes whose parents are all open.
    Object.assign(this, { left: numbers(), width: numbers(), height: numbers() });
    this.path = new Set([0]);
    this.unfoldAll(count <= SMALL_TREE);
  }

  look(node) {
    return this.data.looks[this.data.look[node]];
  }

  tile(node) {
    return this.data.tiles[this.data.tile[node]];
  }

  /** The node whose board is on show after a step. */
  nodeAt(step) {
    const node = this.steps[step];
    return node < 0 ? this.parent[-node] : node;
  }

  sentencesAt(step) {
    return this.data.words.slice(3 * step, 3 * step + 3).map((n) => this.data.sentences[n]);
  }

  pathTo(node) {
    const path = [node];
    while (node > 0) path.push(node = this.parent[node]);
    return path.reverse();
  }

  /** The nearest step in this direction that arrives at a node which passes the test. */
  findStep(from, direction, test) {
    for (let step = from + direction; step >= 0 && step < this.steps.length; step += direction) {
      if (this.steps[step] >= 0 && test(this.steps[step])) return step;
    }
    return null;
  }

  sibling(node, direction) {
    const row = node ? this.children[this.parent[node]] : [];
    return row[row.indexOf(node) + direction];
  }

  isOpen(node) {
    if (!this.children[node].length) return false;
    return this.byHand.get(node) ?? (this.allOpen || this.path.has(node));
  }

  unfoldAll(open) {
    this.allOpen = open;
    this.byHand = new Map();
    this.layOut();
  }

  toggle(node) {
    this.byHand.set(node, !this.isOpen(node));
    this.layOut();
  }

  /** Open the way to a node. What was open only for the way to the last one folds again. */
  visit(node) {
    const path = this.pathTo(node);
    const inTheWay = path.slice(0, -1).filter((above) => this.byHand.get(above) === false);
    inTheWay.forEach((above) => this.byHand.delete(above));
    this.path = new Set(path);
    if (!this.allOpen || inTheWay.length) this.layOut();
  }

  /** Give each leaf and each folded node a column, and each open node those of its children. */
  layOut() {
    const { left, width, height } = this;
    const order = [0];
    for (const node of order) {
      const open = this.isOpen(node);
      width[node] = open ? 0 : 1;
      height[node] = 0;
      if (open) { for (const child of this.children[node]) order.push(child); }
    }
    for (let n = order.length - 1; n > 0; n--) {
      const [node, parent] = [order[n], this.parent[order[n]]];
      width[parent] += width[node];
      height[parent] = Math.max(height[parent], height[node] + 1);
    }
    for (let n = 1; n < order.length; n++) {
      const [node, before] = [order[n], order[n - 1]];
      const follows = n > 1 && this.parent[before] === this.parent[node];
      left[node] = follows ? left[before] + width[before] : left[this.parent[node]];
    }
  }
}
