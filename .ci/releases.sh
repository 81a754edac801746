# shellcheck shell=bash
# Holds each host's API to the listings of all releases, for the scripts that source it after
# tools.sh. docs/contributing/checks.md says how to add a release.

readonly releases=tests/api/releases

# keeps_every_release HOST COMMAND...: the command prints a listing, which still has each line that
# any release had. It is also left in $target/api-listings, where .ci/release finds it.
keeps_every_release() {
  local released listing=${target:?}/api-listings/$1.txt
  mkdir -p "$target/api-listings"
  "${@:2}" >"$listing"
  [[ -s $listing ]] || fail "the listing for $1 is empty"
  cat "$releases"/*/SHA256SUMS | sha256sum --check --quiet ||
    fail "a release's listings, programs and files must stay as they are"
  for released in "$releases"/*/"$1.txt"; do
    [[ -e $released ]] || continue
    if grep --fixed-strings --line-regexp --invert-match --file "$listing" "$released"; then
      fail "$released has the lines above, and the API no longer does"
    fi
  done
}
