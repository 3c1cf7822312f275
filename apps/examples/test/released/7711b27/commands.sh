# The flags and variables that the release 7711b27 added, as its scripts use them. Never edit this file.
set -eu
SILVIC_CORES=2 silvic run --no-prefix sh -c 'test "$SILVIC_WORLD" = 2'
echo fed | silvic run -n 2 --min-world 1 --no-prefix sh -c 'test "$SILVIC_MIN_WORLD" = 1 && cat' >fed.txt
SILVIC_KEY='a key of some length' SILVIC_ENCRYPT=1 silvic run -n 2 silvic doctor --json >doctor.json
mkdir parts
for part in 1 2; do
  { echo 'x,land,y'; for i in $(seq 200); do echo "$((i % 10)),$(test $((i % 2)) = 0 && echo NA || echo DE),$((i % 2))"; done; } >"parts/$part.csv"
done
silvic-train train parts --label y --ignore x --not-missing NA --valid parts/1.csv --rounds 20 --workers 2 --min-workers 1 \
  --out model.txt >/dev/null 2>&1
silvic-train evaluate model.txt parts --json
