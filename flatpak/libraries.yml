# What Flyball needs and the GNOME runtime lacks.
#
# Each checksum is that of the original tarball of a source package in Debian 12, or for libmodbus Debian 13.
name: libraries
modules:
  - name: muparser
    buildsystem: cmake-ninja
    builddir: true
    build-options: &old-code
      # These releases are older than C23 and CMake 4.
      cflags: -std=gnu17
      config-opts: [-DCMAKE_POLICY_VERSION_MINIMUM=3.5, -DCMAKE_BUILD_TYPE=Release, -DCMAKE_INSTALL_LIBDIR=lib]
    config-opts:
      - -DENABLE_OPENMP=OFF
      - -DENABLE_SAMPLES=OFF
    cleanup: &only-for-building [/bin, /include, /lib/pkgconfig, /share]
    sources:
      - type: archive
        url: https://github.com/beltoforion/muparser/archive/v2.3.3-1.tar.gz
        mirror-urls: ['https://deb.debian.org/debian/pool/main/m/muparser/muparser_2.3.3.orig.tar.gz']
        sha256: 91d26d8274ae9cd9c776ee58250aeddc6b574f369eafd03b25045b858a2b8177

  - name: cminpack
    buildsystem: cmake-ninja
    builddir: true
    build-options: *old-code
    config-opts:
      - -DBUILD_SHARED_LIBS=ON
      - -DBUILD_EXAMPLES=OFF
      - -DUSE_BLAS=OFF
      - -DCMINPACK_LIB_INSTALL_DIR=lib
    cleanup: *only-for-building
    sources:
      - type: archive
        url: https://github.com/devernay/cminpack/archive/v1.3.6.tar.gz
        mirror-urls: ['https://deb.debian.org/debian/pool/main/c/cminpack/cminpack_1.3.6.orig.tar.gz']
        sha256: 3c07fd21308c96477a2c900032e21d937739c233ee273b4347a0d4a84a32d09f

  - name: nlopt
    buildsystem: cmake-ninja
    builddir: true
    build-options: *old-code
    config-opts:
      - -DNLOPT_CXX=OFF
      - -DNLOPT_GUILE=OFF
      - -DNLOPT_MATLAB=OFF
      - -DNLOPT_OCTAVE=OFF
      - -DNLOPT_PYTHON=OFF
      - -DNLOPT_SWIG=OFF
      - -DNLOPT_TESTS=OFF
    cleanup: *only-for-building
    sources:
      - type: archive
        url: https://github.com/stevengj/nlopt/archive/v2.7.1.tar.gz
        mirror-urls: ['https://deb.debian.org/debian/pool/main/n/nlopt/nlopt_2.7.1.orig.tar.gz']
        sha256: db88232fa5cef0ff6e39943fc63ab6074208831dc0031cf1545f6ecd31ae2a1a

  - name: jansson
    buildsystem: cmake-ninja
    builddir: true
    build-options: *old-code
    config-opts:
      - -DJANSSON_BUILD_SHARED_LIBS=ON
      - -DJANSSON_BUILD_DOCS=OFF
      - -DJANSSON_EXAMPLES=OFF
      - -DJANSSON_WITHOUT_TESTS=ON
    cleanup: *only-for-building
    sources:
      - type: archive
        url: https://github.com/akheron/jansson/archive/v2.14.tar.gz
        mirror-urls: ['https://deb.debian.org/debian/pool/main/j/jansson/jansson_2.14.orig.tar.gz']
        sha256: c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b

  - name: libmodbus
    config-opts: [--disable-tests]
    cleanup: *only-for-building
    sources:
      - type: archive
        url: https://github.com/stephane/libmodbus/archive/refs/tags/v3.1.11.tar.gz
        mirror-urls: ['https://deb.debian.org/debian/pool/main/libm/libmodbus/libmodbus_3.1.11.orig.tar.gz']
        sha256: 8a750452ef86a53de6cec6fbca67bd5be08d0a1e87278a422fbce3003fd42d99

  # One file of C.
  - name: libcsv
    buildsystem: simple
    build-commands:
      - cc $CFLAGS -std=gnu17 -O2 -fPIC -shared $LDFLAGS -o libcsv.so -I. libcsv.c
      - install -D -t /app/lib libcsv.so
      - install -D -m 644 -t /app/include csv.h
    cleanup: *only-for-building
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/libc/libcsv/libcsv_3.0.3+dfsg.orig.tar.gz
        sha256: 06fddfaca720a4be7603bad63eb1833bca5b6c5a69b42b1c518a02cda2a73aef

  # KLU and its orderings, for real numbers and int indices. SuiteSparse's own makefiles would link BLAS.
  - name: klu
    buildsystem: simple
    build-commands:
      - >-
        cc $CFLAGS -std=gnu17 -O2 -fPIC -shared $LDFLAGS -o libklu.so
        -ISuiteSparse_config -IAMD/Include -IBTF/Include -ICOLAMD/Include -IKLU/Include
        SuiteSparse_config/SuiteSparse_config.c AMD/Source/*.c BTF/Source/*.c COLAMD/Source/*.c KLU/Source/*.c -lm
      - install -D -t /app/lib libklu.so
      - >-
        install -D -m 644 -t /app/include/suitesparse SuiteSparse_config/SuiteSparse_config.h
        AMD/Include/amd.h BTF/Include/btf.h COLAMD/Include/colamd.h KLU/Include/klu.h
    cleanup: *only-for-building
    sources:
      - type: archive
        url: https://deb.debian.org/debian/pool/main/s/suitesparse/suitesparse_5.12.0+dfsg.orig.tar.xz
        sha256: bb106c43049138c19675cd70322e72ff8e4fd8bdcab3a096307fd78488913faf
