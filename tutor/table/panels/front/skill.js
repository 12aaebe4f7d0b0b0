// What a reviewed game says of the learner's skill.
import { paragraphs } from "./parts.js";

export function skillView(ui) {
  return paragraphs(ui.state.skill, "kt-soft");
}
