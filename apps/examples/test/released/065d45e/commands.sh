# The commands and their flags, as a script of the release 065d45e uses them. Never edit this file.
set -eu
silvic run -n 2 --no-prefix --bind none --restarts 1 --grace 1s --timeout 1m sh -c 'test "$SILVIC_ATTEMPT$SILVIC_WORLD" = 12' 2>/dev/null
silvic run -n 2 --nodes 1 --node-rank 0 --coordinator file:meeting silvic doctor --json >doctor.json
{ echo 'id;x;shop;day;w;y'; for i in $(seq 200); do echo "$i;$((i % 10)),5;$((i % 3));0$((1 + i % 9))/02/2024;1;$((i % 10 < 4))"; done; } >table.csv
read='--decimal comma --date-order dmy --missing ?'
silvic-train train table.csv --label y --objective binary --positive 1 --ignore id --categorical shop --weight w $read \
  --valid-fraction 0.2 --early-stopping 3 --num_leaves 4 --rounds 20 --workers 2 --checkpoint run.ckpt --report run.html \
  --out model.txt --json >summary.json 2>/dev/null
silvic-train predict model.txt table.csv --keep id $read --out predictions.csv
silvic-train evaluate model.txt table.csv --weight w $read --json
