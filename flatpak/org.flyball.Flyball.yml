# See docs/installing.md, which also says what has been tried.
id: org.flyball.Flyball
runtime: org.gnome.Platform
runtime-version: '50'
sdk: org.gnome.Sdk
command: flyball

# The window offers every language, whatever the desktop's is.
separate-locales: false

finish-args:
  # The window. X11 needs the host's IPC to share images.
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  - --device=dri
  # Stations, serving, Modbus and broadcasts.
  - --share=network
  # Reflective memory: the host's /dev/shm, where a node in another program meets the plant.
  - --device=shm
  # A project has a history, a journal and a lock beside it, and the file portal gives only the one file.
  - --filesystem=xdg-documents
  # With no Documents folder, new projects go in ~/Flyball. This keeps that, and opens nothing of the host.
  - --persist=Flyball

cleanup:
  - /lib/cmake
  - /lib/systemd
  - '*.a'
  - '*.la'

modules:
  - libraries.yml

  - name: flyball
    buildsystem: meson
    config-opts: [--buildtype=release, --libdir=lib, -Dtests=false]
    sources:
      - type: dir
        path: ..
        skip: [.git, .flatpak-builder, build, build-flatpak]
