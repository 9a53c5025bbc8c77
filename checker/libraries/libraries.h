// The libraries whose effect on memory the analysis knows.
#pragma once

#include "checker/libraries/descriptor.h"
#include "checker/libraries/torch/model_files.h"

namespace tensor_tidy {

LibraryDescriptor describeLibTorch();
LibraryDescriptor describeOpenCv();
LibraryDescriptor describeOnnxRuntime();
LibraryDescriptor describeOpenVino();
LibraryDescriptor describeCRuntime();
LibraryDescriptor describeStandardLibrary();

/// The models that answer for all the descriptors, in one unit.
std::vector<std::unique_ptr<LibraryModel>> makeLibraries(ModelFiles& models);

}  // namespace tensor_tidy
