import type { Provenance } from "../api/types";

export type Fact = readonly [name: string, value: string | null | undefined];

export function provenanceFacts({
  commit,
  verilog_hash,
  program_hash,
  flow_hash,
  seed,
  tools,
  flags,
}: Provenance): Fact[] {
  return [
    ["Commit", commit],
    ["Verilog hash", verilog_hash],
    ["Program hash", program_hash],
    ["Flow hash", flow_hash],
    ["Seed", `${seed}`],
    ...Object.entries(tools).map(([tool, version]): Fact => [`Version of ${tool}`, version]),
    ...Object.entries(flags).map(([tool, text]): Fact => [`Flags: ${tool}`, text]),
  ];
}
