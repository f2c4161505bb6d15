import { render } from "preact";

render(<h1>Suspectra</h1>, document.getElementById("app") as HTMLElement);
