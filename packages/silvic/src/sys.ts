export * from "@silvic/sys";
