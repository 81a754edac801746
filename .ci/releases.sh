# shellcheck shell=bash
# Holds each host's API to the listings of all releases, for the scripts that source it after
# tools.sh. docs/contributing/checks.md says how to add a release.

readonly releases=tests/api/releases

# keeps_every_release HOST LISTING: each line that any release had is still in the listing. That is
# also left in $target/api-listings, where .ci/release finds it.
keeps_every_release() {
  local released
  mkdir -p "${target:?}/api-listings"
  cp "$2" "$target/api-listings/$1.txt"
  cat "$releases"/*/SHA256SUMS | sha256sum --check --quiet ||
    fail "a release's listings, programs and files must stay as they are"
  for released in "$releases"/*/"$1.txt"; do
    [[ -e $released ]] || continue
    if grep --fixed-strings --line-regexp --invert-match --file "$target/api-listings/$1.txt" \
      "$released"; then
      fail "$released has the lines above, and the API no longer does"
    fi
  done
}
