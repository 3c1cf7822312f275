export * from "@silvic/rendezvous";
