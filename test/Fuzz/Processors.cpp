//===- Processors.cpp - Processor names, target IDs and features ----------===//

#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Fuzz.h"

using namespace llvm;

namespace atomic_tblgen::fuzz {

void tryInput(FuzzedDataProvider &Input) {
  Catalog Records = Catalog::builtin();
  std::string CPU;
  if (Input.ConsumeBool())
    CPU = pick(Input, detail::getTables(Records).Processors).Name;
  CPU += Input.ConsumeRandomLengthString();
  std::string Features = Input.ConsumeRemainingBytesAsString();

  std::optional<Subtarget> First;
  if (refused(Records.getSubtarget(CPU, Features).moveInto(First)))
    return;
  std::optional<Subtarget> Again;
  require(!refused(Records.getSubtarget(First->getCPU(), First->getFeatures())
                       .moveInto(Again)) &&
              Again->getFeatures() == First->getFeatures() &&
              detail::getVariant(*Again) == detail::getVariant(*First),
          "this reads back: " + detail::describe(*First));
  for (const Subtarget &Later : detail::getLaterVersions(*First))
    require(!refused(Records.getSubtarget(Later.getCPU(), Later.getFeatures())
                         .moveInto(Again)) &&
                detail::getVariant(*Again) == detail::getVariant(Later),
            "this later version can be asked for: " + detail::describe(Later));
}

} // namespace atomic_tblgen::fuzz
