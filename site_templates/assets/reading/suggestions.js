/** More papers like those on a list. */
import { loadPapers } from "../store.js";

const SUGGESTIONS = 8;

/**
 * Each paper votes for its related papers, most for the first. The latest saved wins a tie.
 * @param {import("../store.js").Paper[]} papers
 */
export async function suggest(papers) {
  const votes = new Map();
  for (const { related = [] } of [...papers].reverse()) {
    related.forEach((id, rank) => votes.set(id, (votes.get(id) ?? 0) + 1 / (rank + 2)));
  }
  for (const { id } of papers) votes.delete(id);
  const best = [...votes].sort((a, b) => b[1] - a[1]).slice(0, SUGGESTIONS);
  return (await loadPapers(best.map(([id]) => id))).filter((paper) => !paper.gone && !paper.status);
}
