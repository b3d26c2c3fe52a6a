# shellcheck shell=bash
# Debian's packages for any suite and architecture, unpacked and never installed. They come from this
# machine's mirror, through a private apt state, and are kept in .build/.debian/: hidden, because
# the Makefile includes every *.d under .build/.

need apt-get dpkg-deb xz
CACHE=$RAIZ/.build/.debian
USERLAND=(bash dash coreutils diffutils findutils grep sed mawk libc-bin)

mirror() {
    local codename
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $codename" | sed -n 1p | grep . ||
        fallar "apt has no source for $codename"
}

# apt_for SUITE ARCH ARGUMENT...
apt_for() {
    local state=$TMP/apt-$1-$2 url
    local apt=(env LC_ALL=C apt-get -qq -o APT::Architecture="$2" -o APT::Architectures="$2"
        -o APT::Sandbox::User="$(id -un)" -o APT::Install-Recommends=false -o Acquire::Languages=none
        -o Acquire::Retries=3 -o Acquire::GzipIndexes=false -o Dir::Cache::pkgcache=pkgcache.bin
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
        -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-)
    if [[ ! -d $state ]]; then
        url=$(mirror)
        mkdir -p "$state"/{lists,archives}/partial
        touch "$state/status"
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $url $1 main" >"$state/sources.list"
        "${apt[@]}" --error-on=any update >&2
    fi
    "${apt[@]}" "${@:3}"
}

# unpack FOLDER SUITE ARCH PACKAGE...: those packages alone, with /bin and /lib merged into /usr.
unpack() {
    local folder deb debs
    debs=$(mktemp -d "$TMP/debs.XXXXXX")
    (cd "$debs" && apt_for "$2" "$3" download "${@:4}")
    for folder in bin sbin lib lib64; do
        mkdir -p "$1/usr/$folder"
        ln -s "usr/$folder" "$1/$folder"
    done
    for deb in "$debs"/*.deb; do
        dpkg-deb --fsys-tarfile "$deb" |
            tar -x -C "$1" --keep-directory-symlink --exclude=./usr/share/{doc,info,locale,man} --exclude=gconv
    done
    rm -r "$debs"
}

# with_dependencies SUITE ARCH PACKAGE...
with_dependencies() { apt_for "$1" "$2" --simulate install "${@:3}" | awk '$1 == "Inst" { print $2 }'; }

make_root() {
    local packages
    packages=$(with_dependencies "${@:2}" "${USERLAND[@]}")
    # shellcheck disable=SC2086 # one name a word
    unpack "$1" "$2" "$3" $packages
    mkdir -p "$1"/{proc,sys,dev,mnt,tmp,var/tmp}
    # What the packages' install scripts would have made.
    ln -s mawk "$1/usr/bin/awk"
    [[ ! -L $1/usr/bin/gcc ]] || ln -sf gcc "$1/usr/bin/cc"
}

make_kernel() {
    local image
    image=$(with_dependencies "$2" "$3" "linux-image-$4" | grep '^linux-image-[0-9]')
    unpack "$1" "$2" "$3" "$image"
}

# cached MAKER SUITE ARCH ARGUMENT...: prints the folder that MAKER fills, the first time only.
cached() (
    set -e
    shopt -s inherit_errexit
    folder=$CACHE/$2-$3-$(cksum <<<"$* ${USERLAND[*]}" | cut -d' ' -f1)
    mkdir -p "$CACHE"
    exec 9>"$folder.lock"
    flock 9
    if [[ ! -d $folder ]]; then
        rm -rf "$folder.new"
        "$1" "$folder.new" "${@:2}" >&2
        mv "$folder.new" "$folder"
    fi
    echo "$folder"
)

# debian_root SUITE ARCH PACKAGE...: a shell, the basic tools and those packages.
debian_root() { cached make_root "$@"; }

# debian_kernel SUITE ARCH FLAVOUR: boot/vmlinu* and lib/modules/.
debian_kernel() { cached make_kernel "$@"; }
