export const CHECKPOINT_QUESTION =
  "What pattern are you using, what are the key state variables, and what invariant must hold?";
export const PLAN_QUESTION =
  "Before you write any code: what is your approach, what does it keep track of, and how fast do you expect it to be?";
export const CLOSING_QUESTION =
  "The code is finished. What are its time and space complexity, and why is it right for every input?";
export const HOW_TO_ANSWER = "Answer in your own words, or ask what any of that means. Also: hint, skip.";
