tt_library(tt_libraries
  SOURCES c_runtime.cpp effects.cpp libraries.cpp onnxruntime.cpp opencv/capture.cpp opencv/formats.cpp
          opencv/functions.cpp opencv/mat.cpp opencv/mat_calls.cpp opencv/mat_headers.cpp opencv/opencv.cpp
          openvino/element_types.cpp openvino/openvino.cpp openvino/requests.cpp ports.cpp rows.cpp
          std/alternatives.cpp std/callbacks.cpp std/maps.cpp std/pointers.cpp std/ranges.cpp std/sequences.cpp
          std/standard.cpp std/strings.cpp std/tasks.cpp std/utilities.cpp torch/arguments.cpp torch/autograd.cpp
          torch/blobs.cpp torch/computations.cpp torch/conversions.cpp torch/factories.cpp torch/ivalue.cpp
          torch/ivalue_types.cpp torch/misuses.cpp torch/model_files.cpp torch/nn_layers.cpp torch/nn_modules.cpp
          torch/operators.cpp torch/promotion.cpp torch/script_modules.cpp torch/script_results.cpp
          torch/several_results.cpp torch/tensor.cpp torch/tensor_calls.cpp torch/tensor_queries.cpp torch/torch.cpp
          torch/views.cpp views.cpp
  LINK tt_analysis tt_torchscript)
tt_build_together(tt_libraries)

tt_test(libraries_test SOURCES libraries_test.cpp LINK tt_libraries LLVM)
