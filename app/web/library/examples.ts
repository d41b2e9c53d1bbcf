// The examples in static/examples/, as projects.

import firewall from "../../../static/examples/branch-firewall.yaml";
import cluster from "../../../static/examples/lending-library/search/cluster.yaml";
import single from "../../../static/examples/lending-library/search/single.yaml";
import library from "../../../static/examples/lending-library/service.yaml";
import libraryTypes from "../../../static/examples/lending-library/types/library.yaml";
import messaging from "../../../static/examples/messaging-types.yaml";
import archive from "../../../static/examples/photo-archive.yaml";
import farm from "../../../static/examples/render-farm.yaml";
import sensors from "../../../static/examples/sensor-pipeline.yaml";
import ha from "../../../static/examples/session-gateway/flavours/ha.yaml";
import scalable from "../../../static/examples/session-gateway/flavours/scalable.yaml";
import gateway from "../../../static/examples/session-gateway/gateway.yaml";
import gatewayTypes from "../../../static/examples/session-gateway/types.yaml";
import server from "../../../static/examples/single-server.yaml";
import shop from "../../../static/examples/web-shop.yaml";
import type { ProjectData } from "../files/data.ts";

export interface Example {
  title: string;
  summary: string;
  data: ProjectData;
  /** How it is first drawn, if not as any other project. */
  diagram?: unknown;
}

export const FIRST_EXAMPLE = example("Web shop", "Three tiers, a policy and a workflow", {
  "service.yaml": shop,
});

export const EXAMPLES = [
  example("Single server", "Start here: two nodes, explained", { "service.yaml": server }),
  FIRST_EXAMPLE,
  example("Sensor pipeline", "Types of its own, and YAML anchors", { "service.yaml": sensors }),
  example("Lending library", "Several files, and substitution", {
    "service.yaml": library,
    "types/library.yaml": libraryTypes,
    "search/single.yaml": single,
    "search/cluster.yaml": cluster,
  }),
  example("Session gateway", "An ETSI VNF with two flavours", {
    "gateway.yaml": gateway,
    "types.yaml": gatewayTypes,
    "flavours/scalable.yaml": scalable,
    "flavours/ha.yaml": ha,
  }),
  {
    ...example("Branch firewall", "NFV: units, ports and virtual links", {
      "service.yaml": firewall,
    }),
    diagram: { direction: "right" },
  },
  example("Photo archive", "A Cloudify blueprint that scales", { "blueprint.yaml": archive }),
  example("Render farm", "TOSCA 2.0: a count, validation, units", { "service.yaml": farm }),
  example("Messaging types", "A library of types to import", { "types.yaml": messaging }),
];

/** The first file is the entry. */
function example(title: string, summary: string, texts: Record<string, string>): Example {
  const files = Object.entries(texts).map(([path, text]) => ({ path, text }));
  return { title, summary, data: { files, entry: files[0]?.path } };
}
