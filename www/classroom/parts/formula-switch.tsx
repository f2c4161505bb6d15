import { Segmented } from "../../ui";

/** The three formulas of both papers, and two later ones. The playground has all the rest. */
const FORMULAS = [
  { value: "tarantula", label: "Tarantula" },
  { value: "ochiai", label: "Ochiai" },
  { value: "jaccard", label: "Jaccard" },
  { value: "op2", label: "Op2" },
  { value: "dstar", label: "DStar" },
];

export function FormulaSwitch(props: { value: string; onChange: (formula: string) => void }) {
  return <Segmented label="Formula" options={FORMULAS} {...props} />;
}
