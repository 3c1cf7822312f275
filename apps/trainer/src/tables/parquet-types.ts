/** What the columns of a Parquet file hold. */

import { tableFromIPC, Type } from "@uwdata/flechette";
import { type FileMetaData, parquetSchema, type SchemaElement, type SchemaTree } from "hyparquet";
import type { Edition } from "./edition";
import type { Columns, Quantity } from "./table";
import { tidy } from "./text";

export interface Field {
  readonly name: string;
  /** From the schema's root. */
  readonly schemaPath: SchemaTree[];
  /** Its place among a row group's column chunks. */
  readonly chunk: number;
  readonly quantity: Quantity;
  /** For a time, how many of the stored units make a second. */
  readonly perSecond: number | undefined;
  readonly storedAs: Columns["storedAs"][number];
  /** Whether its values are float32s that are read as their shortest decimals. */
  readonly shortened: boolean;
  /** What it is, if no model can be made of it. */
  readonly unusable: string | undefined;
}

const PER_SECOND: Record<string, number> = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

export function fieldsOf(metadata: FileMetaData, edition: Edition): Field[] {
  const root = parquetSchema(metadata);
  const durations = edition === 1 ? undefined : durationsOf(metadata);
  const leaves = ({ children }: SchemaTree): number => children.reduce((sum, child) => sum + leaves(child), 0) || 1;
  let chunks = 0;
  return root.children.map((field) => {
    const { element } = field;
    const perSecond = durations && (timeUnitOf(element) ?? durations.get(element.name));
    const chunk = chunks;
    chunks += leaves(field);
    // A writer has to guess the type of a column that has no values, so that type says nothing about other parts.
    const isText =
      element.type === "BYTE_ARRAY" &&
      element.converted_type !== "DECIMAL" &&
      (edition < 3 || hasValues(metadata, chunk));
    return {
      // pandas stores an index that has no name under this one.
      name: /^__index_level_\d+__$/.test(element.name) ? "" : tidy(element.name),
      schemaPath: [root, field],
      chunk,
      quantity: perSecond ? "time" : isDate(element) ? "date" : "number",
      perSecond,
      storedAs: isText ? "text" : element.type === "FLOAT" ? "float32" : undefined,
      shortened: element.type === "FLOAT" && edition >= 3,
      unusable: whyUnusable(field),
    };
  });
}

function hasValues({ row_groups }: FileMetaData, chunk: number): boolean {
  return row_groups.some(
    ({ columns, num_rows }) => (columns[chunk]?.meta_data?.statistics?.null_count ?? 0) < num_rows,
  );
}

function isDate({ type, converted_type, logical_type }: SchemaElement): boolean {
  return type === "INT96" || logical_type?.type === "TIMESTAMP" || /^(DATE|TIMESTAMP)/.test(converted_type ?? "");
}

function timeUnitOf({ converted_type, logical_type }: SchemaElement): number | undefined {
  return PER_SECOND[logical_type?.type === "TIME" ? logical_type.unit : (converted_type?.replace(/^TIME_/, "") ?? "")];
}

/** Parquet has no durations. Arrow, and so pandas and Polars, store integers, and the unit in a schema of their own. */
function durationsOf({ key_value_metadata }: FileMetaData): Map<string, number> {
  const encoded = key_value_metadata?.find(({ key }) => key === "ARROW:schema")?.value;
  const durations = new Map<string, number>();
  if (!encoded) return durations;
  try {
    for (const { name, type } of tableFromIPC(Uint8Array.from(Buffer.from(encoded, "base64"))).schema.fields) {
      if (type.typeId === Type.Duration) durations.set(name, 1000 ** type.unit);
    }
  } catch {
    // That schema is only a note, and may have types newer than its reader.
  }
  return durations;
}

function whyUnusable({ element, children }: SchemaTree): string | undefined {
  if (children.length > 0 || element.repetition_type === "REPEATED") return "nested (a list, map or struct)";
  return element.converted_type === "INTERVAL" ? "an interval" : element.converted_type === "BSON" ? "BSON" : undefined;
}
