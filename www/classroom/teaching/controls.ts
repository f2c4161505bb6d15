/** What a teacher can hide in an exercise. The ids are those of tabs and toolbar controls. */
export const CONTROLS = [
  { id: "fault", label: "The fault" },
  { id: "check", label: "Checking the answer" },
  { id: "ranking", label: "The ranking and scores" },
  { id: "formula", label: "The choice of formula" },
  { id: "groups", label: "Groups" },
  { id: "experiments", label: "Experiments" },
  { id: "slices", label: "Slices" },
  { id: "feedback", label: "Feedback" },
  { id: "mutants", label: "Mutants" },
  { id: "edit-program", label: "Editing the program" },
  { id: "edit-tests", label: "Editing the tests" },
];

export const HIDDEN_AT_FIRST = ["fault", "check", "mutants", "experiments"];
