#include "gui/client/script_draft.h"

#include "common/os/places.h"
#include "common/os/process.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace thresher {
namespace {

/// Every name on its lines that import something.
std::set<std::string> importedNames(const std::string& source) {
    std::set<std::string> names;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        line = line.substr(0, line.find('#'));
        std::ranges::replace_if(
            line, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_' && letter < 128; }, ' ');
        std::istringstream text(line);
        std::set<std::string> words(std::istream_iterator<std::string>(text), {});
        if (words.contains("import") || words.contains("import_module") || words.contains("THRESHER_SOCKET")) {
            names.merge(words);
        }
    }
    return names;
}

} // namespace

bool usesCoreApi(const CodeListing& code, const std::string& script) {
    std::multimap<std::string, std::string> unread;
    std::vector<std::string> reached;
    for (const CodeListing::Entry& entry : code.entries) {
        const fs::path path = entry.path;
        if (entry.type != fs::file_type::regular || path.extension() != ".py") {
            continue;
        }
        if (script.empty() || entry.path == script) {
            reached.push_back(entry.path);
        } else {
            unread.emplace(path.stem() == "__init__" ? path.parent_path().filename() : path.stem(), entry.path);
        }
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const std::string& name : importedNames(readFile(code.root / reached[next]))) {
            if (name == "thresher" || name == "determined" || name == "THRESHER_SOCKET") {
                return true;
            }
            while (const auto file = unread.extract(name)) {
                reached.push_back(file.mapped());
            }
        }
    }
    return false;
}

std::vector<std::string> pythonModule(const std::string& name) {
    // Not `-m`, which would put the current folder first on Python's path.
    return {"python3",
            "-B",
            "-c",
            "import runpy, sys; sys.path[0] = sys.argv.pop(1); runpy.run_module(sys.argv.pop(1), run_name='__main__')",
            sharedDataFolder() / "python",
            name};
}

std::string askPython(const PythonQuestion& question) {
    const std::string path = question.subject.string();
    if (findProgram("python3", currentEnvironment()).empty()) {
        fail(question.failure, {{"path", path}, {"cause", Message{"draft.no_python"}}});
    }
    std::vector<std::string> command = pythonModule(question.moduleName);
    command.insert(command.end(), question.arguments.begin(), question.arguments.end());
    const auto [hasSucceeded, output] = runCommand(command);
    const auto begin = output.rfind(question.mark);
    if (!hasSucceeded || begin == std::string::npos) {
        refuse(question.failure, {{"path", path}, {"cause", lastLineOf(output)}});
    }
    return output.substr(begin + question.mark.size());
}

std::string draftConfigFor(const fs::path& script, const fs::path& configFolder, const std::vector<std::string>& job) {
    std::vector<std::string> arguments{fs::absolute(script), configFolder.empty() ? fs::absolute(script).parent_path()
                                                                                  : fs::absolute(configFolder)};
    if (!job.empty()) {
        arguments.emplace_back("--");
        arguments.insert(arguments.end(), job.begin(), job.end());
    }
    const std::string answer = askPython({.moduleName = "thresher.drafting",
                                          .arguments = arguments,
                                          .mark = "@thresher draft\n",
                                          .failure = "draft.failed",
                                          .subject = script});
    return answer.substr(0, answer.rfind("@thresher end"));
}

} // namespace thresher
