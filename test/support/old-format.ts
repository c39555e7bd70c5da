/** Turns a workspace's database into one of release 0.1.0, by dropping all that later releases added. */
export function downgrade(space) {
  const tables = "submission_events submissions job_steps jobs failures sign_ins tokens reviews";
  for (const table of tables.split(" ")) space.query(`DROP TABLE ${table}`);
  for (const index of ["runs_by_uid", "games_forfeited"]) space.query(`DROP INDEX ${index}`);
  space.query("PRAGMA user_version = 1");
}
