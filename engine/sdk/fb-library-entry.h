/* The entry point of a library: the one symbol that Flyball looks for. See docs/sdk.md. */
#pragma once

#include "flyball-sdk.h"

/* The minor version rises when something is added to this header. */
#define FB_SDK_VERSION_MAJOR 1
#define FB_SDK_VERSION_MINOR 0

/* It rises when a library must be built again. One with any other number is refused. */
#define FB_ABI 1

#define FB_LIBRARY_SYMBOL "flyball_library"

typedef struct FbInstrumentEntry FbInstrumentEntry;

/* Of the structs that both sides read. They catch a compiler that lays these out in another way. */
typedef struct
{
  uint32_t entry, algorithm, port, batch, call;
} FbAbiSizes;

typedef struct
{
  uint32_t abi; /* first in every version; if it is not FB_ABI, the rest means nothing */
  FbAbiSizes sizes;

  const char *name;
  const char *author;
  const char *version;

  /* Each list ends with NULL. Either may be left out. */
  const FbAlgorithm *const *algorithms;
  const FbInstrumentEntry *const *instruments;
} FbLibraryEntry;

#define FB_ABI_SIZES                                                                                         \
  {                                                                                                          \
    sizeof (FbLibraryEntry), sizeof (FbAlgorithm), sizeof (FbPort), sizeof (FbBatch), sizeof (FbCall)        \
  }

/* Once in a library, with the members of FbLibraryEntry from `name` on:
 *
 *   static const FbAlgorithm *const algorithms[] = { &fb_algorithm_peak, NULL };
 *
 *   FB_DEFINE_LIBRARY (.name = "Peaks", .author = "Control group", .version = "1.0",
 *                      .algorithms = algorithms);
 */
#define FB_DEFINE_LIBRARY(...)                                                                               \
  FB_LINKAGE __attribute__ ((visibility ("default")))                                                        \
  const FbLibraryEntry flyball_library = { .abi = FB_ABI, .sizes = FB_ABI_SIZES, __VA_ARGS__ }
