import { inLanguage } from "../language";

const { here, there, file } = inLanguage({
  javascript: { here: "JavaScript", there: "Python", file: "suspectra-python.html" },
  python: { here: "Python", there: "JavaScript", file: "suspectra.html" },
});

export function OtherLanguage() {
  return (
    <p class="muted">
      The programs here are in {here}. For the same classroom in {there}, open <code>{file}</code>,
      which is built and released beside this page.
    </p>
  );
}
