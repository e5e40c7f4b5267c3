//! The inline functions of `runtime/include/post_core.h`, in LLVM's IR.

use super::metadata::Metadata;
use crate::backends::partition::runtime;
use crate::ir::{Primitive, Program};

/// The runtime's functions that the prelude declares itself.
pub const DECLARED: [&str; 4] = ["post_alloc_slow", "post_destroy", "post_release_cold", "post_trace"];

pub fn text(program: &Program, metadata: &mut Metadata) -> String {
    let word = format!("i{}", 8 * program.machine.pointer_bytes);
    let model = if program.machine.is_library { "localdynamic" } else { "localexec" };
    let [count, kind, context] = ["count", "descriptor", "context"].map(|name| metadata.access_tag(name));
    let (stack_limit, pending) = (runtime::STACK_LIMIT, runtime::PENDING);
    let (inline, polled) = ("alwaysinline nounwind", Primitive::POLLED);
    format!(
        "@post_thread_context = external hidden thread_local({model}) global [0 x ptr], align 8
declare hidden noalias nonnull ptr @post_alloc_slow({word}) nounwind
declare hidden void @post_destroy(ptr) nounwind
declare hidden void @post_release_cold(ptr) nounwind
declare hidden void @post_trace(ptr) nounwind
declare i1 @llvm.expect.i1(i1, i1)
declare ptr @llvm.threadlocal.address.p0(ptr)

define private ptr @in_context(i32 %at) {inline} {{
  %context = call ptr @llvm.threadlocal.address.p0(ptr @post_thread_context)
  %place = getelementptr ptr, ptr %context, i32 %at
  ret ptr %place
}}

define private ptr @pending() {inline} {{
  %place = call ptr @in_context(i32 {pending})
  %error = load ptr, ptr %place, !tbaa {context}
  ret ptr %error
}}

define private void @set_pending(ptr %error) {inline} {{
  %place = call ptr @in_context(i32 {pending})
  store ptr %error, ptr %place, !tbaa {context}
  ret void
}}

define private i1 @stack_exhausted() {inline} {{
  %marker = alloca i8
  %place = call ptr @in_context(i32 {stack_limit})
  %limit = load {word}, ptr %place, !tbaa {context}
  %here = ptrtoint ptr %marker to {word}
  %is_past = icmp ult {word} %here, %limit
  ret i1 %is_past
}}

@{polled} = external hidden global i32

define private i1 @poll.flag() {inline} {{
  %flag = load volatile i32, ptr @{polled}, !tbaa {context}
  %is_set = icmp ne i32 %flag, 0
  ret i1 %is_set
}}

define private ptr @descriptor(ptr %object) {inline} {{
  %place = getelementptr inbounds ptr, ptr %object, i32 1
  %type = load ptr, ptr %place, !tbaa {kind}
  ret ptr %type
}}

define private ptr @set_header(ptr %object, ptr %type) {inline} {{
  store {word} 1, ptr %object, !tbaa {count}
  %place = getelementptr inbounds ptr, ptr %object, i32 1
  store ptr %type, ptr %place, !tbaa {kind}
  ret ptr %object
}}

define private ptr @allocate(i32 %list, {word} %size) {inline} {{
  %place = call ptr @in_context(i32 %list)
  %block = load ptr, ptr %place, !tbaa {context}
  %is_empty = icmp eq ptr %block, null
  %is_rare = call i1 @llvm.expect.i1(i1 %is_empty, i1 false)
  br i1 %is_rare, label %slow, label %fast
fast:
  %next = load ptr, ptr %block
  store ptr %next, ptr %place, !tbaa {context}
  ret ptr %block
slow:
  %made = call ptr @post_alloc_slow({word} %size)
  ret ptr %made
}}

define private void @retain(ptr %object) {inline} {{
  %is_null = icmp eq ptr %object, null
  br i1 %is_null, label %done, label %there
there:
  %count = load {word}, ptr %object, !tbaa {count}
  %is_immortal = icmp eq {word} %count, 0
  br i1 %is_immortal, label %done, label %counted
counted:
  %more = add {word} %count, 1
  store {word} %more, ptr %object, !tbaa {count}
  br label %done
done:
  ret void
}}

define private void @release(ptr %object) {inline} {{
  %is_null = icmp eq ptr %object, null
  br i1 %is_null, label %done, label %there
there:
  %count = load {word}, ptr %object, !tbaa {count}
  %is_shared = icmp ugt {word} %count, 1
  br i1 %is_shared, label %shared, label %other
shared:
  %fewer = sub {word} %count, 1
  store {word} %fewer, ptr %object, !tbaa {count}
  br label %done
other:
  %is_last = icmp eq {word} %count, 1
  br i1 %is_last, label %last, label %done
last:
  call void @post_destroy(ptr %object)
  br label %done
done:
  ret void
}}

"
    )
}
