import example from "../../examples/pytest-metamorphic/recorded?folder";
import routes from "../../examples/pytest-metamorphic/routes.py?text";
import { folderFiles, textFile } from "../app/files";
import type { Feature } from "../app/slots";
import { GroupsPane } from "./groups-pane";
import { OracleControl } from "./oracle-control";
import { showGroup } from "./selection";
import { TestGroups } from "./test-groups";
import "./groups.css";

export const feature: Feature = {
  toolbar: [{ id: "oracle", order: 10, component: OracleControl }],
  tabs: [{ id: "groups", order: 50, label: "Groups", key: "g", component: GroupsPane }],
  testPanels: [{ id: "groups", component: TestGroups }],
  examples: [
    {
      id: "no-oracle",
      order: 30,
      title: "No expected outputs",
      origin: "Metamorphic testing",
      description: "Nobody knows the quickest route, but some runs contradict each other.",
      files: async () => [...(await folderFiles(example)), textFile("routes.py", routes)],
      prepare: async (store) => {
        // A group whose members ran different lines has more to show.
        const { rows } = await store.query((session) =>
          session.groupList({ verdict: "failed" }, 0, 10),
        );
        const details = await store.query((session) =>
          Promise.all(rows.map(({ id }) => session.groupDetail(id, "some", 0, 0))),
        );
        showGroup(store, details.find((detail) => detail?.differing)?.group.id ?? -1, {
          replace: true,
        });
      },
    },
  ],
};
