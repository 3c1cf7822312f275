export * from "@silvic/wire";
