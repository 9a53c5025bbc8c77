#include "checker/driver/parse/recording_files.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include "checker/driver/project/file_tree.h"
#include "checker/report/files.h"

namespace tensor_tidy::driver {
namespace {

namespace vfs = llvm::vfs;

/// The bytes that were hashed, so that a write during the parse cannot slip past the cache.
class LoadedFile : public vfs::File {
 public:
  LoadedFile(const vfs::Status& status, std::string text)
      : status_(vfs::Status::copyWithNewSize(status, text.size())), text_(std::move(text)) {
    status_.ExposesExternalVFSPath = status.ExposesExternalVFSPath;
  }

  llvm::ErrorOr<vfs::Status> status() override { return status_; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name, int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }

 private:
  vfs::Status status_;
  std::string text_;
};

/// Every option is off, and `@SIZE@` becomes a name that nothing declares, so that no finding rests on a made-up value.
std::string asHeader(llvm::StringRef configurable) {
  static const llvm::Regex kNumbered("^[ \t]*#[ \t]*cmakedefine01[ \t]+([A-Za-z0-9_]+).*$");
  static const llvm::Regex kOptional("^[ \t]*#[ \t]*cmakedefine[ \t].*$");
  static const llvm::Regex kVariable(R"((@|\$\{)([A-Za-z0-9_]+)[@}])");
  configurable.consume_front("\xEF\xBB\xBF");
  std::string header;
  for (const llvm::StringRef written : llvm::split(configurable, '\n')) {
    std::string line = kOptional.sub("", kNumbered.sub("#define \\1 0", written));
    while (kVariable.match(line)) line = kVariable.sub("__configured_\\2", line);
    header += line + '\n';
  }
  return header;
}

std::error_code notFound() { return std::make_error_code(std::errc::no_such_file_or_directory); }

bool isSearched(llvm::StringRef path) {
  return path.starts_with(RecordingFiles::kExactSearch) || path.starts_with(RecordingFiles::kLenientSearch);
}

}  // namespace

RecordingFiles::RecordingFiles(const Unit& unit, HeaderIndex* headers, std::string unrecorded)
    : ProxyFileSystem(vfs::createPhysicalFileSystem()),
      unit_(unit),
      headers_(headers),
      unrecorded_(std::move(unrecorded)) {
  std::ignore = getUnderlyingFS().setCurrentWorkingDirectory(unit.directory);
}

Input& RecordingFiles::inputFor(const llvm::Twine& path) {
  llvm::SmallString<256> absolute;
  path.toVector(absolute);
  llvm::sys::path::make_absolute(unit_.directory, absolute);
  const auto [entry, isNew] = inputs_.try_emplace(absolute);
  if (isNew) entry->second = observe(std::string(absolute));
  return entry->second;
}

void RecordingFiles::record(const std::string& path) {
  Input& input = inputFor(path);
  if (input.content == 0) input.content = contentOf(input);
}

Dependencies RecordingFiles::dependencies() const {
  Dependencies result{.inputs = {}, .headers = answers_};
  for (const auto& entry : inputs_) result.inputs.push_back(entry.second);
  return result;
}

llvm::ErrorOr<vfs::Status> RecordingFiles::status(const llvm::Twine& path) {
  const std::string name = path.str();
  if (isSearched(name)) {
    return vfs::Status(name, vfs::getNextVirtualUniqueID(), {}, 0, 0, 0, llvm::sys::fs::file_type::directory_file,
                       llvm::sys::fs::all_all);
  }
  if ((unrecorded_.empty() || !name.starts_with(unrecorded_)) && inputFor(name).kind == Input::Kind::Missing) {
    return notFound();
  }
  return ProxyFileSystem::status(name);
}

vfs::directory_iterator RecordingFiles::dir_begin(const llvm::Twine& path, std::error_code& error) {
  record(path.str());
  return ProxyFileSystem::dir_begin(path, error);
}

llvm::ErrorOr<std::unique_ptr<vfs::File>> RecordingFiles::openFileForRead(const llvm::Twine& path) {
  const std::string name = path.str();
  if (!unrecorded_.empty() && name.starts_with(unrecorded_)) return ProxyFileSystem::openFileForRead(name);
  if (!isSearched(name)) return read(name, /*redirected=*/false);
  const std::string found = search(llvm::StringRef(name).split(">/").second, name.starts_with(kLenientSearch));
  if (found.empty()) return notFound();
  return read(found, /*redirected=*/true);
}

std::string RecordingFiles::search(llvm::StringRef name, bool lenient) {
  const std::string includer = includer_ ? includer_() : "";
  if (includer.empty() || headers_ == nullptr) return "";
  if (lenient) {  // Such as <opencv2\opencv.hpp> and <Torch/Script.h>.
    const std::string slashed = llvm::sys::path::convert_to_slash(name, llvm::sys::path::Style::windows);
    std::vector<IncludeFolder> folders = unit_.flags.folders;
    folders.push_back({IncludeFolder::Kind::System, "/usr/include"});
    std::vector<std::string> spellings = {slashed, llvm::StringRef(slashed).lower()};
    // A library's packages differ in the folders that they put above its loose headers.
    const llvm::StringRef file = llvm::sys::path::filename(slashed);
    const auto isLoose = [&](Library library) { return identityOf(library).headers.isLoose(file); };
    if (llvm::any_of(packagedLibraries(), isLoose)) spellings.push_back(file.str());
    for (const IncludeFolder& folder : folders) {
      for (const std::string& spelling : spellings) {
        const Input& input = inputFor(folder.path + "/" + spelling);
        if (input.kind == Input::Kind::File && libraryOf(input.path) != Library::None) return input.path;
      }
    }
  }
  const HeaderQuery query{name.str(), includer, lenient};
  return answers_.emplace_back(query, headers_->find(query)).file;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>> RecordingFiles::read(const std::string& path, bool redirected) {
  Input& input = inputFor(path);
  if (input.kind != Input::Kind::File) return notFound();
  llvm::ErrorOr<vfs::Status> status = ProxyFileSystem::status(path);
  if (!status) return status.getError();
  status->ExposesExternalVFSPath = redirected;
  std::string bytes;
  if (llvm::errorToBool(report::readBytes(input.path).moveInto(bytes))) {
    input.content = 1;  // Equal to no hash, so that the failure is not remembered.
    input.stamp = 0;
    return std::make_error_code(std::errc::permission_denied);
  }
  if (input.content == 0) input.content = hashOf(bytes);
  if (const auto old = unit_.overlay.find(report::absolutePath(input.path, "/")); old != unit_.overlay.end()) {
    bytes = old->second;
  }
  std::string text = report::decodeText(std::move(bytes));
  return std::make_unique<LoadedFile>(*status, isHeaderTemplate(path) ? asHeader(text) : std::move(text));
}

}  // namespace tensor_tidy::driver
