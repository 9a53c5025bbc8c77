tt_library(tt_checks
  SOURCES bad_deleter.cpp buffer_overrun.cpp callers.cpp dangling_buffer.cpp dangling_shape.cpp device_mismatch.cpp
          discarded_result.cpp dispatch_arms.cpp dtype_access.cpp dtype_mismatch.cpp evidence.cpp findings.cpp
          imported_code.cpp ivalue_mismatch.cpp layout_mismatch.cpp layout_rows.cpp mask_operator.cpp misfit_output.cpp
          model_input.cpp overwritten_buffer.cpp
          proofs/device.cpp proofs/dtype.cpp proofs/kind.cpp proofs/layout.cpp proofs/lifetime.cpp proofs/size.cpp
          readonly_write.cpp registry.cpp verdicts.cpp
  LINK tt_analysis)
tt_build_together(tt_checks)
