<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>Abscissa</name>
    <message>
        <source>Epoch</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Training time</source>
        <translation>训练时间</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步</translation>
    </message>
</context>
<context>
    <name>Blocks</name>
    <message>
        <source>Log range</source>
        <translation>对数范围</translation>
    </message>
    <message>
        <source>Even over powers of ten, as for a learning rate.</source>
        <translation>按 10 的幂均匀分布，适用于学习率等。</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Any number between two ends.</source>
        <translation>上下限之间的任意数。</translation>
    </message>
    <message>
        <source>Whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>A whole number between two ends.</source>
        <translation>上下限之间的整数。</translation>
    </message>
    <message>
        <source>Choice</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>One of a list of values.</source>
        <translation>从一组值中选取一个。</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>The same in every trial.</source>
        <translation>在每个试验中都相同。</translation>
    </message>
    <message>
        <source>Range in steps</source>
        <translation>带步长的范围</translation>
    </message>
    <message>
        <source>Evenly spaced numbers between two ends.</source>
        <translation>两端之间等间距的数。</translation>
    </message>
    <message>
        <source>Whole, log scale</source>
        <translation>整数，对数刻度</translation>
    </message>
    <message>
        <source>A whole number, even over powers of two, as for a layer&apos;s width.</source>
        <translation>在 2 的各次幂上均匀分布的整数，例如层的宽度。</translation>
    </message>
    <message>
        <source>Adaptive ASHA</source>
        <translation>自适应 ASHA</translation>
    </message>
    <message>
        <source>Stops weak trials early, in several brackets. The usual choice.</source>
        <translation>分多个赛组，提前停止较差的试验。常用之选。</translation>
    </message>
    <message>
        <source>One bracket</source>
        <translation>单赛组</translation>
    </message>
    <message>
        <source>ASHA with one bracket, whose rungs you choose.</source>
        <translation>只有一个赛组的 ASHA，层级由您指定。</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Random draws, each trained in full.</source>
        <translation>随机采样，每个都完整训练。</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Every combination, each trained in full.</source>
        <translation>遍历所有组合，每个都完整训练。</translation>
    </message>
    <message>
        <source>Single trial</source>
        <translation>单个试验</translation>
    </message>
    <message>
        <source>Just one trial.</source>
        <translation>只运行一个试验。</translation>
    </message>
</context>
<context>
    <name>BoardWords</name>
    <message numerus="yes">
        <source>Median and spread of the best %n group(s)</source>
        <translation>
            <numerusform>最佳 %n 个分组的中位数与离散度</numerusform>
        </translation>
    </message>
    <message>
        <source>Median and spread</source>
        <translation>中位数与离散度</translation>
    </message>
    <message>
        <source>%1 trials: the selected, the running and the best</source>
        <translation>%1 个试验：所选的、运行中的和最佳的</translation>
    </message>
</context>
<context>
    <name>BulkOutcome</name>
    <message>
        <source>… and %1 more.</source>
        <translation>…还有 %1 项。</translation>
    </message>
    <message>
        <source>The model “%1” has a checkpoint of it.</source>
        <translation>模型“%1”包含它的一个检查点。</translation>
    </message>
    <message>
        <source>A checkpoint of trial %1 is pinned.</source>
        <translation>试验 %1 的一个检查点已固定。</translation>
    </message>
    <message numerus="yes">
        <source>Pause %n experiment(s)?</source>
        <translation>
            <numerusform>暂停 %n 个实验？</numerusform>
        </translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message numerus="yes">
        <source>Resume %n experiment(s)?</source>
        <translation>
            <numerusform>继续 %n 个实验？</numerusform>
        </translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message numerus="yes">
        <source>Cancel %n experiment(s)? Trials are asked to save and exit.</source>
        <translation>
            <numerusform>取消 %n 个实验？试验将被要求保存并退出。</numerusform>
        </translation>
    </message>
    <message>
        <source>Cancel them</source>
        <translation>取消这些实验</translation>
    </message>
    <message numerus="yes">
        <source>Kill %n experiment(s)? Trials end at once, without saving.</source>
        <translation>
            <numerusform>强制终止 %n 个实验？试验将立即结束，不会保存。</numerusform>
        </translation>
    </message>
    <message>
        <source>Kill them</source>
        <translation>强制终止</translation>
    </message>
    <message numerus="yes">
        <source>Archive %n experiment(s)?</source>
        <translation>
            <numerusform>归档 %n 个实验？</numerusform>
        </translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message numerus="yes">
        <source>Unarchive %n experiment(s)?</source>
        <translation>
            <numerusform>取消归档 %n 个实验？</numerusform>
        </translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>取消归档</translation>
    </message>
    <message numerus="yes">
        <source>Move %n experiment(s) to the trash?</source>
        <translation>
            <numerusform>将 %n 个实验移至回收站？</numerusform>
        </translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>This cannot be done with any of them.</source>
        <translation>无法对其中任何一个执行此操作。</translation>
    </message>
    <message numerus="yes">
        <source>This concerns %n trial(s).</source>
        <translation>
            <numerusform>这涉及 %n 个试验。</numerusform>
        </translation>
    </message>
    <message>
        <source>Trials whose script cannot resume may have to start over.</source>
        <translation>脚本无法恢复的试验可能需要从头开始。</translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) left out:</source>
        <translation>
            <numerusform>不包括 %n 个实验：</numerusform>
        </translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) moved to the trash.</source>
        <translation>
            <numerusform>已将 %n 个实验移至回收站。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) changed.</source>
        <translation>
            <numerusform>已更改 %n 个实验。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n refused:</source>
        <translation>
            <numerusform>%n 个被拒绝：</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ChartMark</name>
    <message>
        <source>off the scale</source>
        <translation>超出刻度</translation>
    </message>
    <message>
        <source>NaN or infinite</source>
        <translation>NaN 或无穷大</translation>
    </message>
    <message>
        <source>restart</source>
        <translation>重启</translation>
    </message>
    <message>
        <source>redone</source>
        <translation>已重做</translation>
    </message>
</context>
<context>
    <name>ChartMenu</name>
    <message>
        <source>Upper limit</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Lower limit</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>Limits of %1</source>
        <translation>%1 的范围</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Type a number, or leave the field empty.</source>
        <translation>请输入数字，或留空。</translation>
    </message>
    <message>
        <source>The upper limit must lie above the lower.</source>
        <translation>上限必须大于下限。</translation>
    </message>
    <message>
        <source>On a log scale, a limit must lie above 0.</source>
        <translation>在对数刻度上，上下限必须大于 0。</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Fit outliers too</source>
        <translation>包含离群值</translation>
    </message>
    <message>
        <source>Limits…</source>
        <translation>范围…</translation>
    </message>
    <message>
        <source>Use as x of all charts</source>
        <translation>用作所有图表的横轴</translation>
    </message>
    <message>
        <source>Copy as an image</source>
        <translation>复制为图片</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
</context>
<context>
    <name>ChartSection</name>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
</context>
<context>
    <name>ChartTraces</name>
    <message>
        <source>%1, smoothed</source>
        <translation>%1（已平滑）</translation>
    </message>
    <message numerus="yes">
        <source>No place on this axis for %n curve(s).</source>
        <translation>
            <numerusform>%n 条曲线无法在此轴上定位。</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ColourScale</name>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>No result</source>
        <translation>无结果</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Worst</source>
        <translation>最差</translation>
    </message>
    <message>
        <source>No value</source>
        <translation>无值</translation>
    </message>
</context>
<context>
    <name>ColumnText</name>
    <message>
        <source>Curve</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Reach</source>
        <translation>已达长度</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>种子数</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Starred</source>
        <translation>已加星标</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>已隐藏</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Hyperparameter</source>
        <translation>超参数</translation>
    </message>
    <message>
        <source>Value that goes with the result</source>
        <translation>与结果对应的值</translation>
    </message>
    <message>
        <source>Last value</source>
        <translation>最后值</translation>
    </message>
    <message>
        <source>Lowest value</source>
        <translation>最低值</translation>
    </message>
    <message>
        <source>Highest value</source>
        <translation>最高值</translation>
    </message>
    <message>
        <source>Value at the best validation</source>
        <translation>最佳验证时的值</translation>
    </message>
    <message>
        <source>Option of the script</source>
        <translation>脚本的选项</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
</context>
<context>
    <name>ComparedGroups</name>
    <message>
        <source>No groups</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>The groups that they came in</source>
        <translation>加入时的分组</translation>
    </message>
    <message>
        <source>Average all</source>
        <translation>对全部取平均</translation>
    </message>
    <message>
        <source>Group by %1</source>
        <translation>按 %1 分组</translation>
    </message>
    <message>
        <source>Average over %1</source>
        <translation>对 %1 取平均</translation>
    </message>
</context>
<context>
    <name>ComparisonReport</name>
    <message>
        <source>Median and spread</source>
        <translation>中位数与离散度</translation>
    </message>
    <message>
        <source>Only rows with “%1”</source>
        <translation>仅含“%1”的行</translation>
    </message>
</context>
<context>
    <name>Display</name>
    <message>
        <source>“%1”</source>
        <translation>“%1”</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Reports</source>
        <translation>报告次数</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 分 %2 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分钟</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>%1 d %2 h</source>
        <translation>%1 天 %2 小时</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>Trial %1</source>
        <translation>试验 %1</translation>
    </message>
    <message>
        <source>last %1</source>
        <translation>最后 %1</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>均值 %1</translation>
    </message>
    <message>
        <source>Lowest %1: %2, in trial %3</source>
        <translation>%1 最低：%2，来自试验 %3</translation>
    </message>
    <message>
        <source>Highest %1: %2, in trial %3</source>
        <translation>%1 最高：%2，来自试验 %3</translation>
    </message>
    <message>
        <source>%1 · %2 left</source>
        <translation>%1 · 剩余 %2</translation>
    </message>
    <message>
        <source>%1, with changes</source>
        <translation>%1，有未提交的更改</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>%1 of %2 %3 slots busy</source>
        <translation>%3 槽位已用 %1/%2</translation>
    </message>
    <message>
        <source>%1 of %2 %3 slot busy</source>
        <translation>%3 槽位已用 %1/%2</translation>
    </message>
</context>
<context>
    <name>DownloadFolder</name>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Save in</source>
        <translation>保存到</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
</context>
<context>
    <name>ExperimentReport</name>
    <message>
        <source>One HTML file that needs no network, with the filter, columns, colours and charts of the experiment&apos;s page.</source>
        <translation>一个无需联网的 HTML 文件，沿用实验页面的筛选、列、颜色和图表。</translation>
    </message>
    <message>
        <source>Median and spread</source>
        <translation>中位数与离散度</translation>
    </message>
    <message numerus="yes">
        <source>%n hidden trial(s) left out</source>
        <translation>
            <numerusform>已略去 %n 个隐藏的试验</numerusform>
        </translation>
    </message>
    <message>
        <source>The best %1 of %2</source>
        <translation>%2 个中最好的 %1 个</translation>
    </message>
    <message>
        <source>The first %1 of %2</source>
        <translation>%2 中的前 %1</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n trial(s)</source>
        <translation>
            <numerusform>%n 个试验中的 %1 个</numerusform>
        </translation>
    </message>
    <message>
        <source>Filter: %1</source>
        <translation>筛选：%1</translation>
    </message>
    <message>
        <source>Within brushed ranges</source>
        <translation>在框选的范围内</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>No problem</source>
        <translation>没有问题</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
</context>
<context>
    <name>Html</name>
    <message>
        <source>en</source>
        <comment>The tag of this language</comment>
        <translation>zh-Hans</translation>
    </message>
</context>
<context>
    <name>KeyHelp</name>
    <message>
        <source>Default: %1</source>
        <translation>默认值：%1</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>As the desktop</source>
        <translatorcomment>Model-translated, as is every phrase of this file. No native speaker has reviewed it.</translatorcomment>
        <translation>跟随系统</translation>
    </message>
</context>
<context>
    <name>Lengths</name>
    <message>
        <source>1 epoch</source>
        <translation>1 轮</translation>
    </message>
    <message>
        <source>%1 epochs</source>
        <translation>%1 轮</translation>
    </message>
    <message>
        <source>1 batch</source>
        <translation>1 个批次</translation>
    </message>
    <message>
        <source>%1 batches</source>
        <translation>%1 个批次</translation>
    </message>
    <message>
        <source>1 record</source>
        <translation>1 个样本</translation>
    </message>
    <message>
        <source>%1 records</source>
        <translation>%1 个样本</translation>
    </message>
</context>
<context>
    <name>LogLines</name>
    <message numerus="yes">
        <source>[%n more run(s) failed in the same way.]</source>
        <translation>
            <numerusform>[另有 %n 次运行以相同方式失败。]</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>That agent has been added already, as {agent}.</source>
        <translation>该代理程序已添加过，名称为 {agent}。</translation>
    </message>
    <message>
        <source>An agent is already running on {path}.</source>
        <translation>已有代理程序在 {path} 上运行。</translation>
    </message>
    <message>
        <source>&apos;{agent}&apos; cannot be the name of a server.</source>
        <translation>“{agent}”不能用作服务器名称。</translation>
    </message>
    <message>
        <source>The number of CPU slots must be from 1 to {limit}.</source>
        <translation>CPU 槽位数必须在 1 到 {limit} 之间。</translation>
    </message>
    <message>
        <source>{agent} has runs or checkpoints in its present data_folder, which would be left behind. Add the server again under another name, with --name, and drain this one.</source>
        <translation>{agent} 当前的 data_folder 中还有运行或检查点，更改后它们会被遗留在原处。请用 --name 以另一个名称重新添加该服务器，并排空现有的这个。</translation>
    </message>
    <message>
        <source>The record of {agent} in the workspace&apos;s database is damaged. Add the server again under the same name, and its checkpoints are in reach as before.</source>
        <translation>工作区数据库中 {agent} 的记录已损坏。请用相同的名称重新添加该服务器，其检查点即可照常访问。</translation>
    </message>
    <message>
        <source>{cause} To try again: thresher agent connect {agent}</source>
        <translation>{cause} 如需重试：thresher agent connect {agent}</translation>
    </message>
    <message>
        <source>The agent does not start. {cause}</source>
        <translation>代理程序无法启动。{cause}</translation>
    </message>
    <message>
        <source>To put it there: thresher agent install {agent}</source>
        <translation>如需安装到该服务器：thresher agent install {agent}</translation>
    </message>
    <message>
        <source>Copying thresher-train and its libraries, {size}: {percent}%</source>
        <translation>正在复制 thresher-train 及其依赖库（{size}）：{percent}%</translation>
    </message>
    <message>
        <source>Copying rclone, {size}: {percent}%</source>
        <translation>正在复制 rclone，{size}：{percent}%</translation>
    </message>
    <message>
        <source>{agent} stands for jobs of {cluster}, and has its settings and its connection. Name {cluster} instead.</source>
        <translation>{agent} 代表 {cluster} 的作业，使用它的设置和连接。请改为指定 {cluster}。</translation>
    </message>
    <message>
        <source>--listen and --allow go together: an agent runs whatever its master sends, so it never listens without keys.</source>
        <translation>--listen 和 --allow 必须同时使用：代理程序会执行主控发来的任何内容，因此没有密钥时绝不监听。</translation>
    </message>
    <message>
        <source>Its settings gpus and leave_free leave none of its {count} GPUs for trials.</source>
        <translation>按其 gpus 和 leave_free 设置，{count} 块 GPU 中没有一块可用于试验。</translation>
    </message>
    <message>
        <source>This build of Thresher has no thresher-train.</source>
        <translation>此 Thresher 构建版本不含 thresher-train。</translation>
    </message>
    <message>
        <source>{agent} was not added. {cause}</source>
        <translation>未能添加 {agent}。{cause}</translation>
    </message>
    <message>
        <source>{agent} is not connected. {cause}</source>
        <translation>{agent} 未连接。{cause}</translation>
    </message>
    <message>
        <source>{agent} was not added over ssh, so Thresher cannot replace it. Restart it from the new release; its trials go on.</source>
        <translation>{agent} 不是通过 ssh 添加的，因此 Thresher 无法替换它。请用新版本重新启动它；其试验会继续运行。</translation>
    </message>
    <message>
        <source>{agent} now leads to the agent in {now}, but its runs or checkpoints are in {before}. Make it lead there again, or give those up with `thresher agent remove {agent} --force`.</source>
        <translation>{agent} 现在指向 {now} 中的代理程序，但其运行或检查点位于 {before}。请让它重新指向原位置，或用 `thresher agent remove {agent} --force` 放弃这些内容。</translation>
    </message>
    <message>
        <source>The checkpoint is on {agent}, which is offline.</source>
        <translation>检查点位于 {agent}，该服务器已离线。</translation>
    </message>
    <message>
        <source>The agent belongs to a newer copy of this workspace.</source>
        <translation>该代理程序属于此工作区的一个较新副本。</translation>
    </message>
    <message>
        <source>The agent is of another release. Stop it, and start this release&apos;s in its place; its trials go on meanwhile.</source>
        <translation>代理程序来自另一个版本。请停止它，并改为启动当前版本的代理程序；其试验在此期间会继续运行。</translation>
    </message>
    <message>
        <source>The agent belongs to another workspace. Start one with its own --state folder.</source>
        <translation>该代理程序属于另一个工作区。请用单独的 --state 文件夹另行启动一个。</translation>
    </message>
    <message>
        <source>The agent cannot tell who its owner is, because {path} and {copy} are damaged or missing. Remove both on its machine. It then belongs to the next workspace that connects.</source>
        <translation>由于 {path} 和 {copy} 已损坏或缺失，代理程序无法确定其所有者。请在它所在的机器上删除这两个文件。之后它将归属于下一个连接的工作区。</translation>
    </message>
    <message>
        <source>There is no server called &apos;{agent}&apos;.</source>
        <translation>没有名为“{agent}”的服务器。</translation>
    </message>
    <message>
        <source>Experiment {id} needs the master of this workspace. Pause it, move the workspace with `thresher workspace move`, or attach another one with --workspace.</source>
        <translation>实验 {id} 需要此工作区的主控。请暂停它，用 `thresher workspace move` 迁移工作区，或用 --workspace 连接另一个工作区。</translation>
    </message>
    <message>
        <source>{path} is attached to another master. Do this on that machine, or run `thresher detach` first.</source>
        <translation>{path} 已连接到另一个主控。请在那台机器上操作，或先运行 `thresher detach`。</translation>
    </message>
    <message>
        <source>A tcp:// address needs its master&apos;s key, and ssh needs none.</source>
        <translation>tcp:// 地址需要其主控的密钥，ssh 则不需要。</translation>
    </message>
    <message>
        <source>It does not accept this workspace&apos;s key. Its admin adds that with: thresher person add NAME {key}</source>
        <translation>它不接受此工作区的密钥。其管理员可这样添加：thresher person add NAME {key}</translation>
    </message>
    <message>
        <source>The master at {address} cannot be used. {cause}</source>
        <translation>无法使用位于 {address} 的主控。{cause}</translation>
    </message>
    <message>
        <source>The handshake failed. Check that the key is that master&apos;s, from `thresher key` there.</source>
        <translation>握手失败。请确认密钥是该主控的，即那边 `thresher key` 的输出。</translation>
    </message>
    <message>
        <source>A job is starting or ending.</source>
        <translation>作业正在启动或结束。</translation>
    </message>
    <message>
        <source>{count} jobs in a row have ended without running a trial. The last one&apos;s log is {path}. {words}</source>
        <translation>连续 {count} 个作业未运行任何试验就结束了。最后一个的日志是 {path}。{words}</translation>
    </message>
    <message>
        <source>Job {id} is {state}.</source>
        <translation>作业 {id} 的状态为 {state}。</translation>
    </message>
    <message>
        <source>Its job is ending.</source>
        <translation>它的作业即将结束。</translation>
    </message>
    <message>
        <source>Job {id} runs on {nodes}, with {minutes} min left.</source>
        <translation>作业 {id} 正在 {nodes} 上运行，还剩 {minutes} 分钟。</translation>
    </message>
    <message>
        <source>Job {id} is {state}: {reason}.</source>
        <translation>作业 {id} 的状态为 {state}：{reason}。</translation>
    </message>
    <message>
        <source>Some jobs have not ended, so their files stay.</source>
        <translation>部分作业尚未结束，因此保留它们的文件。</translation>
    </message>
    <message>
        <source>Slurm knows of no GPUs on this cluster. Set job_gpus to 0 to train on its CPUs, or to the number of GPUs in a node to take whole nodes.</source>
        <translation>Slurm 不知道此集群有任何 GPU。将 job_gpus 设为 0 可在 CPU 上训练；设为每个节点的 GPU 数则会占用整个节点。</translation>
    </message>
    <message>
        <source>It has no job now. One is submitted when a trial needs it.</source>
        <translation>目前没有作业。试验需要时会提交一个。</translation>
    </message>
    <message>
        <source>The login node cannot reach the job&apos;s agent. {cause}</source>
        <translation>登录节点无法连接作业的代理程序。{cause}</translation>
    </message>
    <message>
        <source>This is started by a cluster&apos;s job, not by hand.</source>
        <translation>此程序由集群的作业启动，不应手动启动。</translation>
    </message>
    <message>
        <source>This job was submitted by another release. Its trials go on, and report when it has ended. To end it now, run `scancel`: they save, and resume in a new job.</source>
        <translation>此作业由另一个版本提交。其试验会继续运行，并在作业结束后上报。若要立即结束作业，请运行 `scancel`：试验会先保存，然后在新作业中恢复。</translation>
    </message>
    <message>
        <source>No job is submitted until the cluster&apos;s settings change, or it is enabled again. {cause}</source>
        <translation>在集群的设置更改或重新启用之前，不会再提交作业。{cause}</translation>
    </message>
    <message>
        <source>Asking the cluster whether it would take a job.</source>
        <translation>正在询问集群是否会接受作业。</translation>
    </message>
    <message>
        <source>The cluster has not taken a job, and is asked again from time to time. {cause}</source>
        <translation>集群未接受作业，之后会不时重试。{cause}</translation>
    </message>
    <message>
        <source>{program} says: {words}</source>
        <translation>{program} 报告：{words}</translation>
    </message>
    <message>
        <source>max_jobs or job_nodes leave it out. It stays for what it still holds.</source>
        <translation>max_jobs 或 job_nodes 已将它排除。它仍存有数据，因此保留。</translation>
    </message>
    <message>
        <source>{url}: {cause}</source>
        <translation>{url}：{cause}</translation>
    </message>
    <message>
        <source>To put it there: thresher agent install {agent} --rclone</source>
        <translation>如需安装：thresher agent install {agent} --rclone</translation>
    </message>
    <message>
        <source>Buckets are reached through rclone, which is not installed.</source>
        <translation>访问存储桶需要 rclone，但它尚未安装。</translation>
    </message>
    <message>
        <source>Checkpoints wait on {agent}, which will try the bucket again. {cause} {hint}</source>
        <translation>检查点暂存在 {agent} 上，它会再次尝试访问存储桶。{cause} {hint}</translation>
    </message>
    <message>
        <source>{count} are listed. Those on servers are checked when they are resumed from, copied or downloaded.</source>
        <translation>已登记 {count} 个。服务器上的检查点会在用于恢复、复制或下载时校验。</translation>
    </message>
    <message>
        <source>{count} copies of code match their hashes.</source>
        <translation>{count} 份代码与其哈希一致。</translation>
    </message>
    <message>
        <source>This is damaged: {what}.</source>
        <translation>以下内容已损坏：{what}。</translation>
    </message>
    <message>
        <source>A checkpoint of trial {trial} is damaged: {path} is missing or has changed. Put the file back, or give the checkpoint up: thresher checkpoint delete {uuid}</source>
        <translation>试验 {trial} 的一个检查点已损坏：{path} 缺失或已被更改。请放回该文件，或放弃该检查点：thresher checkpoint delete {uuid}</translation>
    </message>
    <message>
        <source>An output of trial {trial} is damaged: {path} is missing or has changed. Put the file back, or delete the trial&apos;s outputs.</source>
        <translation>试验 {trial} 的一个输出已损坏：{path} 缺失或已被更改。请放回该文件，或删除该试验的输出。</translation>
    </message>
    <message>
        <source>The database is whole, and of format {format}.</source>
        <translation>数据库完好，格式为 {format}。</translation>
    </message>
    <message>
        <source>{count} checkpoints and sets of outputs on this machine match their hashes.</source>
        <translation>本机上的 {count} 个检查点和输出集与其哈希值一致。</translation>
    </message>
    <message>
        <source>{count} points can be read.</source>
        <translation>{count} 个数据点可读。</translation>
    </message>
    <message>
        <source>{experiments} experiments and {trials} trials can be read.</source>
        <translation>{experiments} 个实验和 {trials} 个试验可读。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is damaged: {path} is missing, or has changed since it was saved.</source>
        <translation>检查点 {uuid} 已损坏：{path} 缺失，或在保存后被更改。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} has been deleted. The checkpoint_storage.save_* keys decide which are kept.</source>
        <translation>检查点 {uuid} 已被删除。保留哪些检查点由 checkpoint_storage.save_* 配置项决定。</translation>
    </message>
    <message>
        <source>steps_completed says where a trial resumes, and cannot be changed.</source>
        <translation>steps_completed 表示试验从何处恢复，不能更改。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} was given up when {agent} was removed. Its files may still be there, under checkpoints/ in the agent&apos;s folder.</source>
        <translation>检查点 {uuid} 已在移除 {agent} 时被放弃。其文件可能仍在代理程序文件夹的 checkpoints/ 下。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is pinned, or is a version in the model registry. Unpin it, or delete that version, first.</source>
        <translation>检查点 {uuid} 已固定，或是模型注册表中的一个版本。请先取消固定或删除该版本。</translation>
    </message>
    <message>
        <source>Experiment {id} has not ended, and a trial of it starts from checkpoint {uuid}.</source>
        <translation>实验 {id} 尚未结束，且其中有试验从检查点 {uuid} 开始。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is not on this machine.</source>
        <translation>检查点 {uuid} 不在本机上。</translation>
    </message>
    <message>
        <source>The shared_fs folder cannot be used here, so checkpoints stay in the agent&apos;s own. {cause}</source>
        <translation>此处无法使用 shared_fs 文件夹，因此检查点将保存在代理程序自己的文件夹中。{cause}</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is damaged.</source>
        <translation>检查点 {uuid} 已损坏。</translation>
    </message>
    <message>
        <source>A checkpoint cannot hold {path}: it is a link to a folder or to nothing, or a special file.</source>
        <translation>检查点不能包含 {path}：它是指向文件夹的链接、失效的链接或特殊文件。</translation>
    </message>
    <message>
        <source>The workspace&apos;s record of checkpoint {uuid} is damaged. Its files stay where they are, in checkpoints/{uuid} in their server&apos;s folder or in the experiment&apos;s storage.</source>
        <translation>工作区中检查点 {uuid} 的记录已损坏。其文件仍留在原处：所在服务器文件夹的 checkpoints/{uuid} 中，或实验的存储中。</translation>
    </message>
    <message>
        <source>The shared_fs folder {path} cannot be seen there. If it is gone for good: thresher checkpoint delete {uuid} --force</source>
        <translation>在该处找不到 shared_fs 文件夹 {path}。如果它已永久丢失：thresher checkpoint delete {uuid} --force</translation>
    </message>
    <message>
        <source>There is no checkpoint {uuid}. Give the whole UUID, as `thresher checkpoint list` shows it.</source>
        <translation>检查点 {uuid} 不存在。请提供完整的 UUID，与 `thresher checkpoint list` 显示的一致。</translation>
    </message>
    <message>
        <source>The output could not be written.</source>
        <translation>无法写入输出。</translation>
    </message>
    <message>
        <source>Give either --csv or --json.</source>
        <translation>--csv 和 --json 只能指定其一。</translation>
    </message>
    <message>
        <source>{help}</source>
        <translation>{help}</translation>
    </message>
    <message>
        <source>Trial {id} has no metric {name}. {hint}</source>
        <translation>试验 {id} 没有指标 {name}。{hint}</translation>
    </message>
    <message>
        <source>{cause}. {hint}
See `{command} --help`.</source>
        <translation>{cause}。{hint}
请参阅 `{command} --help`。</translation>
    </message>
    <message>
        <source>ASHA needs the length of a full trial: set searcher.max_length, as in {epochs: 20}, or time_metric with max_time.</source>
        <translation>ASHA 需要知道完整试验的长度：请设置 searcher.max_length（如 {epochs: 20}），或同时设置 time_metric 和 max_time。</translation>
    </message>
    <message>
        <source>{key} is &apos;{value}&apos;, but must be one of: {choices}. {hint}</source>
        <translation>{key} 为“{value}”，但必须是以下之一：{choices}。{hint}</translation>
    </message>
    <message>
        <source>environment.image has no effect: it should be an image&apos;s name, a SIF file&apos;s path, or a map of these under cpu and cuda.</source>
        <translation>environment.image 不起作用：它应是镜像名称、SIF 文件的路径，或以 cpu 和 cuda 为键的映射。</translation>
    </message>
    <message>
        <source>This is not mounted. bind_mounts is a list of maps, each with an absolute host_path and a container_path.</source>
        <translation>此项不会被挂载。bind_mounts 是映射的列表，每项包含绝对路径 host_path 和 container_path。</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not of the form a.b=value, where the value is YAML and may need quotes. {cause}</source>
        <translation>“{text}”不符合 a.b=value 的格式，其中的值为 YAML，可能需要加引号。{cause}</translation>
    </message>
    <message>
        <source>environment.registry_auth has no effect without a username and a password, both as text.</source>
        <translation>缺少文本形式的 username 和 password 时，environment.registry_auth 不起作用。</translation>
    </message>
    <message>
        <source>It belongs at the top level, not indented.</source>
        <translation>它应位于顶层，不应缩进。</translation>
    </message>
    <message>
        <source>{key}.count has no effect, because only the grid searcher reads it.</source>
        <translation>{key}.count 不起作用，因为只有 grid 搜索器会读取它。</translation>
    </message>
    <message>
        <source>{key} needs minval below maxval, but they are {low} and {high}. For one value, write just the value.</source>
        <translation>{key} 的 minval 必须小于 maxval，但现在分别为 {low} 和 {high}。如果只需一个值，直接写该值即可。</translation>
    </message>
    <message>
        <source>The {name} searcher is not supported. Use adaptive_asha, async_halving, random, grid or single.</source>
        <translation>不支持 {name} 搜索器。请使用 adaptive_asha、async_halving、random、grid 或 single。</translation>
    </message>
    <message>
        <source>{key} needs a count under the grid searcher: the number of points on its axis.</source>
        <translation>使用 grid 搜索器时，{key} 需要 count，即该轴上的点数。</translation>
    </message>
    <message>
        <source>The grid has {points} points, and the limit is a million. Use fewer, or the random or adaptive_asha searcher.</source>
        <translation>网格有 {points} 个点，而上限为一百万。请减少点数，或改用 random 或 adaptive_asha 搜索器。</translation>
    </message>
    <message>
        <source>{file}:{line}:{column}: {problem}</source>
        <translation>{file}:{line}:{column}: {problem}</translation>
    </message>
    <message>
        <source>--set: {problem}</source>
        <translation>--set：{problem}</translation>
    </message>
    <message>
        <source>{key} is an int, so minval and maxval must be whole numbers within ±2^53.</source>
        <translation>{key} 的类型为 int，因此 minval 和 maxval 必须是 ±2^53 以内的整数。</translation>
    </message>
    <message>
        <source>resources.max_slots is below the {slots} slots of one trial, so none could start.</source>
        <translation>resources.max_slots 小于单个试验所需的 {slots} 个槽位，因此任何试验都无法开始。</translation>
    </message>
    <message>
        <source>{key} is required.</source>
        <translation>{key} 为必填项。</translation>
    </message>
    <message>
        <source>bind_mounts has no effect without environment.image. On the host, links puts a server&apos;s folder into the code&apos;s.</source>
        <translation>没有 environment.image 时，bind_mounts 不起作用。在主机上，可用 links 将服务器的文件夹放入代码文件夹。</translation>
    </message>
    <message>
        <source>checkpoint_storage.bucket does not look like a bucket&apos;s name, which has only letters, digits, dots, hyphens and underscores. A server&apos;s address belongs in endpoint_url.</source>
        <translation>checkpoint_storage.bucket 不像存储桶的名称：名称只能包含字母、数字、点、连字符和下划线。服务器地址应写在 endpoint_url 中。</translation>
    </message>
    <message>
        <source>{agent} still has {runs} runs, and {checkpoints} checkpoints or sets of outputs that are nowhere else, {kept} of them pinned or registered. Those of experiments in the trash count. Download what you need first. With --force they are given up: their files stay there, but Thresher no longer reaches them.</source>
        <translation>{agent} 上还有 {runs} 个运行，以及 {checkpoints} 个别处没有的检查点或输出，其中 {kept} 个已固定或已注册。回收站中实验的也计算在内。请先下载需要的内容。使用 --force 将放弃它们：文件仍留在那里，但 Thresher 不再能访问。</translation>
    </message>
    <message>
        <source>It has no such checkpoint.</source>
        <translation>它没有这样的检查点。</translation>
    </message>
    <message>
        <source>The best trial, {trial}, has no stored checkpoint. For the files that it has written: thresher trial outputs {trial} -o DIR</source>
        <translation>最佳试验 {trial} 没有已存储的检查点。要获取它写出的文件：thresher trial outputs {trial} -o DIR</translation>
    </message>
    <message>
        <source>The link {path} must be a path from the code&apos;s folder, such as data/ or ../data, at most three levels up.</source>
        <translation>链接 {path} 必须是从代码文件夹出发的路径，例如 data/ 或 ../data，最多向上三级。</translation>
    </message>
    <message>
        <source>{type} has no effect without checkpoint_storage.bucket.</source>
        <translation>没有 checkpoint_storage.bucket 时，{type} 不起作用。</translation>
    </message>
    <message>
        <source>shared_fs has no effect without a checkpoint_storage.host_path that begins with / or ~/.</source>
        <translation>若没有以 / 或 ~/ 开头的 checkpoint_storage.host_path，shared_fs 不起作用。</translation>
    </message>
    <message>
        <source>{key} has no effect with this checkpoint_storage.type.</source>
        <translation>对于此 checkpoint_storage.type，{key} 不起作用。</translation>
    </message>
    <message>
        <source>{key} has no effect in Thresher.</source>
        <translation>{key} 在 Thresher 中不起作用。</translation>
    </message>
    <message>
        <source>There is no hyperparameter &apos;{name}&apos;. {hint}</source>
        <translation>没有名为“{name}”的超参数。{hint}</translation>
    </message>
    <message>
        <source>A config is a YAML map with at least the keys entrypoint and searcher.</source>
        <translation>配置应是一个 YAML 映射，至少包含 entrypoint 和 searcher 两个键。</translation>
    </message>
    <message>
        <source>Expected a map of hyperparameters to their values, and found {value}.</source>
        <translation>应为超参数到取值的映射，实际为 {value}。</translation>
    </message>
    <message>
        <source>{key} is {value}, but must be above {limit}.</source>
        <translation>{key} 为 {value}，但必须大于 {limit}。</translation>
    </message>
    <message>
        <source>{key} has no effect with {selected}.</source>
        <translation>使用 {selected} 时，{key} 不起作用。</translation>
    </message>
    <message>
        <source>{key} cannot be changed once an experiment exists. These can: {names}.</source>
        <translation>实验创建后不能更改 {key}。可以更改的有：{names}。</translation>
    </message>
    <message>
        <source>{name} = {value} lies outside of its range. It is tried all the same.</source>
        <translation>{name} = {value} 超出了其范围，但仍会尝试。</translation>
    </message>
    <message>
        <source>{key} has no effect, because {by} is set.</source>
        <translation>{key} 不起作用，因为已设置 {by}。</translation>
    </message>
    <message>
        <source>checkpoint_storage.prefix must not lead out of the bucket with &apos;..&apos;.</source>
        <translation>checkpoint_storage.prefix 不得通过“..”指向存储桶之外。</translation>
    </message>
    <message>
        <source>{lines}</source>
        <translation>{lines}</translation>
    </message>
    <message>
        <source>searcher.time_metric and searcher.max_time go together: set both.</source>
        <translation>searcher.time_metric 和 searcher.max_time 必须同时设置。</translation>
    </message>
    <message>
        <source>{key} is {value}, but must be at most {limit}.</source>
        <translation>{key} 为 {value}，但不能大于 {limit}。</translation>
    </message>
    <message>
        <source>{path} is larger than {limit}, which is too large for a config.</source>
        <translation>{path} 超过 {limit}，作为配置文件过大。</translation>
    </message>
    <message>
        <source>With these repeats there would be more than a million trials.</source>
        <translation>按此重复次数，试验数将超过一百万。</translation>
    </message>
    <message>
        <source>Only the first {count} start points are tried, since that is max_trials.</source>
        <translation>受 max_trials 限制，只会尝试前 {count} 个起始点。</translation>
    </message>
    <message>
        <source>{key} is {value}, but must be at least {limit}.</source>
        <translation>{key} 为 {value}，但不能小于 {limit}。</translation>
    </message>
    <message>
        <source>Unknown key {key}. {hint}</source>
        <translation>未知的键 {key}。{hint}</translation>
    </message>
    <message>
        <source>Write variables as a list, with a line `- NAME=value` for each.</source>
        <translation>请将变量写成列表，每个变量一行 `- NAME=value`。</translation>
    </message>
    <message>
        <source>The condition of &apos;{name}&apos; goes round in a circle.</source>
        <translation>“{name}”的条件形成了循环。</translation>
    </message>
    <message>
        <source>&apos;when&apos; takes one hyperparameter with a value or a list of them, as in: optimizer: sgd</source>
        <translation>“when”接受一个超参数及其一个值或值列表，例如：optimizer: sgd</translation>
    </message>
    <message>
        <source>No trial can meet this condition, so none gets &apos;{name}&apos;.</source>
        <translation>没有试验能满足此条件，因此都不会得到“{name}”。</translation>
    </message>
    <message>
        <source>A grid has no conditions. The searcher &apos;random&apos; with the sampler &apos;sobol&apos; tries each point of a finite space once.</source>
        <translation>网格不支持条件。搜索器“random”配合采样器“sobol”会把有限空间中的每个点各尝试一次。</translation>
    </message>
    <message>
        <source>The entrypoint names &apos;{name}&apos;, which only some trials have. Let args_style pass it.</source>
        <translation>入口命令引用了只有部分试验才有的“{name}”。请改用 args_style 传递。</translation>
    </message>
    <message>
        <source>{key} must be {expected}, not {found}.</source>
        <translation>{key} 必须是{expected}，而不是{found}。</translation>
    </message>
    <message>
        <source>bind_mounts names {path}, which is not on this server.</source>
        <translation>bind_mounts 指定了 {path}，但此服务器上没有该路径。</translation>
    </message>
    <message>
        <source>{agent} has no Apptainer or Docker that can run {image}, so trials run on the host there, without bind_mounts.</source>
        <translation>{agent} 上没有能运行 {image} 的 Apptainer 或 Docker，因此试验在其主机上运行，且没有 bind_mounts。</translation>
    </message>
    <message>
        <source>The image {image} could not be pulled; the lines before this say why.</source>
        <translation>无法拉取镜像 {image}；原因见前面几行。</translation>
    </message>
    <message>
        <source>This server&apos;s containers setting asks for {runtime}, which is missing, or cannot run this image for this user.</source>
        <translation>此服务器的 containers 设置要求使用 {runtime}，但它不存在，或无法为此用户运行该镜像。</translation>
    </message>
    <message>
        <source>The disk of {path} is full: {free} is left.</source>
        <translation>{path} 所在磁盘已满：仅剩 {free}。</translation>
    </message>
    <message>
        <source>Nothing can be written to {path}: {cause}.</source>
        <translation>无法写入 {path}：{cause}。</translation>
    </message>
    <message>
        <source>The agent did not survive logout, so trials there end whenever this machine sleeps. That is usually systemd&apos;s KillUserProcesses. Turn on linger with `ssh {host} loginctl enable-linger`; if that is refused, ask the admin for it.</source>
        <translation>代理程序在注销后未能继续运行，因此本机一旦休眠，该服务器上的试验就会终止。这通常是 systemd 的 KillUserProcesses 所致。请用 `ssh {host} loginctl enable-linger` 启用 linger；如被拒绝，请联系管理员启用。</translation>
    </message>
    <message>
        <source>{free} is free in {path}.</source>
        <translation>{path} 有 {free} 可用空间。</translation>
    </message>
    <message>
        <source>{cause} Make room, or set data_folder to another disk.</source>
        <translation>{cause} 请腾出空间，或将 data_folder 设到另一块磁盘。</translation>
    </message>
    <message>
        <source>Only {free} is free in {path}. For large checkpoints, set data_folder to a larger disk.</source>
        <translation>{path} 仅有 {free} 可用空间。如果检查点较大，请将 data_folder 设到更大的磁盘。</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not work: {cause}. Ask the admin; after a driver update, the machine needs a reboot.</source>
        <translation>NVIDIA 驱动程序无法工作：{cause}。请联系管理员；更新驱动程序后需要重启机器。</translation>
    </message>
    <message>
        <source>Looking at disk, driver, Python and torch…</source>
        <translation>正在检查磁盘、驱动程序、Python 和 torch…</translation>
    </message>
    <message>
        <source>Experiment {id} has no best trial to take files from.</source>
        <translation>实验 {id} 没有可供取用文件的最佳试验。</translation>
    </message>
    <message>
        <source>Experiment {id} has left no checkpoint. Files that a script saves by itself are among its outputs: take after.outputs instead.</source>
        <translation>实验 {id} 没有留下检查点。脚本自行保存的文件属于其输出：请改用 after.outputs。</translation>
    </message>
    <message>
        <source>Experiment {id} has left no outputs.</source>
        <translation>实验 {id} 没有留下输出。</translation>
    </message>
    <message>
        <source>Experiment {id}, which comes before it, has not completed: its state is {state}.</source>
        <translation>排在它之前的实验 {id} 未能完成：其状态为 {state}。</translation>
    </message>
    <message>
        <source>The files of the experiment before it cannot be had. {cause}</source>
        <translation>无法取得前一个实验的文件。{cause}</translation>
    </message>
    <message>
        <source>Only the owner of experiment {id} may take its outputs.</source>
        <translation>只有实验 {id} 的所有者才能取用其输出。</translation>
    </message>
    <message>
        <source>It was not run. {cause}</source>
        <translation>未运行。{cause}</translation>
    </message>
    <message>
        <source>Experiment {other} comes after experiment {id}, and has not ended.</source>
        <translation>实验 {other} 排在实验 {id} 之后，且尚未结束。</translation>
    </message>
    <message>
        <source>Copying uv, which takes {size}: {percent}%</source>
        <translation>正在复制 uv（{size}）：{percent}%</translation>
    </message>
    <message>
        <source>This Thresher was built without uv. Install uv on the server, where trials find it on the PATH.</source>
        <translation>此 Thresher 构建时未包含 uv。请在服务器上安装 uv，试验会在 PATH 中找到它。</translation>
    </message>
    <message>
        <source>uv was not sent to {agent}. {cause}</source>
        <translation>未能把 uv 发送到 {agent}。{cause}</translation>
    </message>
    <message>
        <source>{key} takes two numbers above 0, as in [2, 5].</source>
        <translation>{key} 需要两个大于 0 的数，例如 [2, 5]。</translation>
    </message>
    <message>
        <source>{key} takes a mean within the range and a deviation above 0, as in [0.5, 0.1].</source>
        <translation>{key} 需要一个在范围内的均值和一个大于 0 的标准差，例如 [0.5, 0.1]。</translation>
    </message>
    <message>
        <source>{key} takes one number for each value. None may be negative, and one must be above 0.</source>
        <translation>{key} 需要为每个取值给出一个数。不能有负数，且至少一个大于 0。</translation>
    </message>
    <message>
        <source>The placeholder {name} needs an experiment to take it from: give --after ID, or the key after.</source>
        <translation>占位符 {name} 需要一个来源实验：请给出 --after ID 或 after 键。</translation>
    </message>
    <message>
        <source>A search that cuts trials, learns from them or has a target needs a metric.</source>
        <translation>会淘汰试验、从试验中学习或设有目标的搜索需要一个指标。</translation>
    </message>
    <message>
        <source>args_style: optuna needs a function as the entrypoint, as in train:objective.</source>
        <translation>args_style: optuna 需要以函数作为 entrypoint，例如 train:objective。</translation>
    </message>
    <message>
        <source>{key} cannot stand beside a step or another distribution, or on a grid.</source>
        <translation>{key} 不能与 step 或另一种分布同时使用，也不能用于网格。</translation>
    </message>
    <message>
        <source>{first} and {second}</source>
        <translation>{first} 且 {second}</translation>
    </message>
    <message>
        <source>{name} ≥ {value}</source>
        <translation>{name} ≥ {value}</translation>
    </message>
    <message>
        <source>{name} ≤ {value}</source>
        <translation>{name} ≤ {value}</translation>
    </message>
    <message>
        <source>{name} {value}</source>
        <translation>{name} 为 {value}</translation>
    </message>
    <message>
        <source>{count} out of memory</source>
        <translation>{count} 个内存不足</translation>
    </message>
    <message>
        <source>{count} out of memory, all with {conditions}</source>
        <translation>{count} 个内存不足，均满足 {conditions}</translation>
    </message>
    <message>
        <source>{count} crashed: {cause}</source>
        <translation>{count} 个崩溃：{cause}</translation>
    </message>
    <message>
        <source>{count} crashed, all with {conditions}: {cause}</source>
        <translation>{count} 个崩溃，均满足 {conditions}：{cause}</translation>
    </message>
    <message>
        <source>Still being restarted: {count}.</source>
        <translation>仍在重启：{count} 个。</translation>
    </message>
    <message>
        <source>Trials with such values that did not crash: {count}.</source>
        <translation>取这些值但未崩溃的试验：{count} 个。</translation>
    </message>
    <message>
        <source>Its cause is not known.</source>
        <translation>原因未知。</translation>
    </message>
    <message>
        <source>The cluster would take a job with these settings.</source>
        <translation>集群会接受使用这些设置的作业。</translation>
    </message>
    <message>
        <source>Connected to agent {build}.</source>
        <translation>已连接到代理程序 {build}。</translation>
    </message>
    <message>
        <source>Logging out and in again, to see that the agent lives on…</source>
        <translation>正在注销并重新登录，以确认代理程序能否继续运行…</translation>
    </message>
    <message>
        <source>GPUs cannot be claimed against other users&apos; agents. {cause} Ask the folder&apos;s owner to run `chmod 1777` on it.</source>
        <translation>无法向其他用户的代理程序声明 GPU 占用。{cause} 请让该文件夹的所有者对其运行 `chmod 1777`。</translation>
    </message>
    <message>
        <source>No NVIDIA GPU was found, so trials run on CPUs. If there should be one, see what `nvidia-smi` says there.</source>
        <translation>未找到 NVIDIA GPU，因此试验将在 CPU 上运行。如果本应有 GPU，请在该服务器上查看 `nvidia-smi` 的输出。</translation>
    </message>
    <message>
        <source>python3 does not start. Name an interpreter with the setting python, or mend the setting setup. {before} {cause}</source>
        <translation>python3 无法启动。请通过 python 设置指定解释器，或修正 setup 设置。{before} {cause}</translation>
    </message>
    <message>
        <source>The second login failed, so it is not known whether the agent survives logout. {cause}</source>
        <translation>第二次登录失败，因此无法确定代理程序在注销后能否继续运行。{cause}</translation>
    </message>
    <message>
        <source>torch cannot be imported: {cause}. Install it there, or choose its environment with the setting python or setup.</source>
        <translation>无法导入 torch：{cause}。请在该服务器上安装，或通过 python 或 setup 设置选择其所在环境。</translation>
    </message>
    <message>
        <source>Python {version}, at {path}, is older than 3.8. Choose another with the setting python or setup.</source>
        <translation>位于 {path} 的 Python {version} 低于 3.8。请通过 python 或 setup 设置另选一个。</translation>
    </message>
    <message>
        <source>Python {version}, at {path}.</source>
        <translation>Python {version}，位于 {path}。</translation>
    </message>
    <message>
        <source>The agent survives logout.</source>
        <translation>代理程序在注销后仍可继续运行。</translation>
    </message>
    <message>
        <source>It gave no answer in 90 seconds.</source>
        <translation>90 秒内没有响应。</translation>
    </message>
    <message>
        <source>torch {torch}.</source>
        <translation>torch {torch}。</translation>
    </message>
    <message>
        <source>torch {torch} is built without CUDA, so it cannot use the GPUs. Install a CUDA build.</source>
        <translation>torch {torch} 构建时未启用 CUDA，因此无法使用 GPU。请安装 CUDA 版本。</translation>
    </message>
    <message>
        <source>torch {torch} sees no GPU. It is built for CUDA {cuda}; install a build that the driver supports, as `nvidia-smi` shows.</source>
        <translation>torch {torch} 检测不到 GPU。它是针对 CUDA {cuda} 构建的；请参照 `nvidia-smi` 的输出，安装驱动程序支持的版本。</translation>
    </message>
    <message>
        <source>The download was canceled. Starting it again continues it.</source>
        <translation>下载已取消。再次开始即可续传。</translation>
    </message>
    <message>
        <source>The download needs {size}, and {path} has only {free} free.</source>
        <translation>下载需要 {size}，而 {path} 仅有 {free} 可用空间。</translation>
    </message>
    <message>
        <source>{path} is not a folder.</source>
        <translation>{path} 不是文件夹。</translation>
    </message>
    <message>
        <source>Another download is writing {path}.</source>
        <translation>另一个下载任务正在写入 {path}。</translation>
    </message>
    <message>
        <source>{path} exists with other contents. Choose another folder, or allow overwriting (--overwrite).</source>
        <translation>{path} 已存在且内容不同。请另选文件夹，或允许覆盖（--overwrite）。</translation>
    </message>
    <message>
        <source>That change would leave the YAML broken, as when an alias loses its anchor. Make it in the text.</source>
        <translation>此更改会破坏 YAML，例如使别名失去锚点。请直接在文本中修改。</translation>
    </message>
    <message>
        <source>{path} has been changed by another program since it was opened here. Overwrite it, or choose Reload in the menu above.</source>
        <translation>{path} 在此处打开后已被其他程序修改。请覆盖它，或在上方菜单中选择重新加载。</translation>
    </message>
    <message>
        <source>There is a key called &apos;{name}&apos; already.</source>
        <translation>已存在名为“{name}”的键。</translation>
    </message>
    <message>
        <source>{path} is not text in UTF-8. Open a YAML config, a Python script or a folder.</source>
        <translation>{path} 不是 UTF-8 文本。请打开 YAML 配置、Python 脚本或文件夹。</translation>
    </message>
    <message>
        <source>The entrypoint runs {script}, which .gitignore or .detignore keeps from the trials. Add the line `!{script}` to .detignore.</source>
        <translation>入口点要运行 {script}，但它被 .gitignore 或 .detignore 排除，不会发送给试验。请在 .detignore 中添加一行 `!{script}`。</translation>
    </message>
    <message>
        <source>The entrypoint runs {script}, which is not in {folder}. {hint}</source>
        <translation>入口点要运行 {script}，但它不在 {folder} 中。{hint}</translation>
    </message>
    <message>
        <source>The entrypoint is a command, so name the interpreter too: python3 {script}</source>
        <translation>入口点是一条命令，因此还需写明解释器：python3 {script}</translation>
    </message>
    <message>
        <source>A trial spans servers, but `torchrun --standalone` keeps to one, so its ranks will not meet. Leave that and --nproc-per-node out: torchrun is told both.</source>
        <translation>试验跨多台服务器，但 `torchrun --standalone` 只限于一台，各 rank 将无法会合。请去掉该选项和 --nproc-per-node：这两项信息会自动传给 torchrun。</translation>
    </message>
    <message>
        <source>It was asked to save and exit, because {agent} is disabled.</source>
        <translation>已要求其保存并退出，因为 {agent} 已被禁用。</translation>
    </message>
    <message>
        <source>It was asked to save and exit, so that experiment {id} gets its share.</source>
        <translation>已要求其保存并退出，以便实验 {id} 获得应有的份额。</translation>
    </message>
    <message>
        <source>It was asked to save and exit, because max_slots is now {slots}.</source>
        <translation>已要求其保存并退出，因为 max_slots 现在为 {slots}。</translation>
    </message>
    <message>
        <source>It was asked to save and exit for experiment {id}, which is more urgent.</source>
        <translation>已要求其保存并退出，以让位于更紧急的实验 {id}。</translation>
    </message>
    <message>
        <source>It was asked to save and leave {agent}: {cause}</source>
        <translation>已要求其保存并离开 {agent}：{cause}</translation>
    </message>
    <message>
        <source>Its budget of {hours} GPU hours is spent.</source>
        <translation>{hours} GPU 小时的预算已用完。</translation>
    </message>
    <message>
        <source>Its budget of {hours} hours is spent.</source>
        <translation>{hours} 小时的预算已用完。</translation>
    </message>
    <message>
        <source>The record of experiment {id} in the workspace&apos;s database is damaged. Its trials, metrics, logs and checkpoints can still be read. For the rest, restore a backup.</source>
        <translation>工作区数据库中实验 {id} 的记录已损坏。其试验、指标、日志和检查点仍可读取。其余内容请从备份恢复。</translation>
    </message>
    <message>
        <source>The record of a run of trial {id} was damaged, so that run was given up.</source>
        <translation>试验 {id} 的一次运行记录已损坏，因此已放弃该次运行。</translation>
    </message>
    <message>
        <source>Experiment {id} is already {state}.</source>
        <translation>实验 {id} 已处于“{state}”状态。</translation>
    </message>
    <message>
        <source>No trial succeeded. Trial {trial}: {cause}</source>
        <translation>没有试验成功。试验 {trial}：{cause}</translation>
    </message>
    <message>
        <source>A checkpoint of trial {trial} is version {version} of the model &apos;{model}&apos;. Delete that version first.</source>
        <translation>试验 {trial} 的一个检查点是模型 &apos;{model}&apos; 的第 {version} 版。请先删除该版本。</translation>
    </message>
    <message>
        <source>Trial {trial} has a pinned checkpoint, {uuid}. Unpin it first.</source>
        <translation>试验 {trial} 有一个已固定的检查点 {uuid}。请先取消固定。</translation>
    </message>
    <message>
        <source>The script does not complete searcher.operations(), so ASHA cannot cut weak trials. Loop over the operations, or set searcher.time_metric and max_time.</source>
        <translation>脚本没有完成 searcher.operations() 中的操作，因此 ASHA 无法淘汰较差的试验。请循环处理这些操作，或设置 searcher.time_metric 和 max_time。</translation>
    </message>
    <message>
        <source>The search ended because the script refused all or nearly all of its hyperparameters as invalid. The trials&apos; logs say why.</source>
        <translation>搜索已结束，因为脚本将全部或几乎全部超参数判为无效而拒绝。原因见试验日志。</translation>
    </message>
    <message>
        <source>Its config has SECRET_REMOVED where a secret was. Fork it, and put in your own.</source>
        <translation>其配置中的某个机密已被替换为 SECRET_REMOVED。请派生该实验并填入您自己的机密。</translation>
    </message>
    <message>
        <source>An experiment needs a name.</source>
        <translation>实验必须有名称。</translation>
    </message>
    <message>
        <source>Experiment {id} is {state}. Cancel it, or wait for its end, first.</source>
        <translation>实验 {id} 处于“{state}”状态。请先取消它，或等待其结束。</translation>
    </message>
    <message>
        <source>No trial has a finite {name}, so there is no best one.</source>
        <translation>没有任何试验的 {name} 是有限值，因此没有最佳试验。</translation>
    </message>
    <message>
        <source>Experiment {id} was ranked by another metric or direction, so this one cannot learn from it.</source>
        <translation>实验 {id} 使用了不同的指标或方向，因此无法从中学习。</translation>
    </message>
    <message>
        <source>The experiment is paused. To go on: thresher experiment resume {id}</source>
        <translation>实验已暂停。如需继续：thresher experiment resume {id}</translation>
    </message>
    <message>
        <source>The experiment has paused itself, because runs of {count} trials failed within a minute of their start. The last: {cause}</source>
        <translation>实验已自动暂停，因为有 {count} 个试验的运行在开始后一分钟内失败。最近一次：{cause}</translation>
    </message>
    <message>
        <source>This is still pending on {agents}, which cannot be reached. Trials go on there until it can be. To give it up instead: thresher agent remove {agent} --force</source>
        <translation>此操作在 {agents} 上仍待执行，因为无法连接。在恢复连接之前，那里的试验会继续。若要放弃该服务器：thresher agent remove {agent} --force</translation>
    </message>
    <message>
        <source>Trial {trial} was promoted without a checkpoint, so it trains again from the start. Save one at the end of each operation, or set searcher.stop_once.</source>
        <translation>试验 {trial} 晋级时没有检查点，因此将从头重新训练。请在每个操作结束时保存检查点，或设置 searcher.stop_once。</translation>
    </message>
    <message>
        <source>The space has only {count} different settings, so the search ends once it has tried each. &apos;repeats&apos; runs each with several seeds.</source>
        <translation>该空间只有 {count} 组不同的取值，全部尝试后搜索即结束。“repeats”可用多个种子运行每一组。</translation>
    </message>
    <message>
        <source>{count} of the trials failed. Trial {trial}: {cause}</source>
        <translation>有 {count} 个试验失败。试验 {trial}：{cause}</translation>
    </message>
    <message>
        <source>Trial {trial} has met the target with {value}.</source>
        <translation>试验 {trial} 以 {value} 达到了目标。</translation>
    </message>
    <message>
        <source>There is no experiment {id}.</source>
        <translation>实验 {id} 不存在。</translation>
    </message>
    <message>
        <source>Only the newest checkpoint of trial {trial} is kept, not its best, because none was saved at the step of a validation (saved at {saved}, validated at {validated}). Give both the same steps_completed.</source>
        <translation>试验 {trial} 只保留了最新而非最佳的检查点，因为没有检查点是在验证的那一步保存的（保存于 {saved}，验证于 {validated}）。请让两者使用相同的 steps_completed。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid}, which its trials start from, is gone. Once the experiment is resumed, new trials start from nothing.</source>
        <translation>作为其试验起点的检查点 {uuid} 已丢失。实验恢复后，新试验将从头开始。</translation>
    </message>
    <message>
        <source>Experiment {other} starts its trials from a checkpoint of experiment {id}, and has not ended.</source>
        <translation>实验 {other} 的试验以实验 {id} 的检查点为起点，且前者尚未结束。</translation>
    </message>
    <message>
        <source>{path} could not be written. See that its folder exists, is yours to write in, and has room.</source>
        <translation>无法写入 {path}。请确认其所在文件夹存在、您有写入权限且空间充足。</translation>
    </message>
    <message>
        <source>{path}: {cause}.</source>
        <translation>{path}：{cause}。</translation>
    </message>
    <message>
        <source>The path {path} would leave its folder.</source>
        <translation>路径 {path} 会超出其所在文件夹。</translation>
    </message>
    <message>
        <source>{path} must be a folder that is yours alone, because Thresher&apos;s sockets are in it. Remove it, or have its owner do so.</source>
        <translation>{path} 必须是您独有的文件夹，因为其中存放着 Thresher 的套接字。请将其删除，或请其所有者删除。</translation>
    </message>
    <message>
        <source>{path} became shorter while it was read.</source>
        <translation>{path} 在读取过程中变短了。</translation>
    </message>
    <message>
        <source>This {what} has format {found}, from a newer Thresher; this one knows up to {known}. It was left untouched.</source>
        <translation>{what} 的格式为 {found}，来自更新的 Thresher；此版本最高支持 {known}。它未被改动。</translation>
    </message>
    <message>
        <source>the text &apos;{value}&apos;</source>
        <translation>文本“{value}”</translation>
    </message>
    <message>
        <source>{value}</source>
        <translation>{value}</translation>
    </message>
    <message>
        <source>{agent} did not come to the meeting of the trial&apos;s hosts, or left it.</source>
        <translation>{agent} 未加入该试验各主机的会合，或已中途退出。</translation>
    </message>
    <message>
        <source>The setting interface is {name}, but the interfaces with an address are: {names}.</source>
        <translation>interface 设置为 {name}，但具有地址的接口是：{names}。</translation>
    </message>
    <message>
        <source>{from} cannot reach {to} over TCP, at {addresses}. A trial that spans servers needs that on any port: choose the network with the setting interface, or have the firewall opened.</source>
        <translation>{from} 无法通过 TCP 访问 {to}（地址：{addresses}）。跨服务器的试验需要任意端口均可互通：请通过 interface 设置选择网络，或请人开放防火墙。</translation>
    </message>
    <message>
        <source>{first} {second}</source>
        <translation>{first} {second}</translation>
    </message>
    <message>
        <source>It was canceled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Did you mean &apos;{name}&apos;?</source>
        <translation>您是否想输入“{name}”？</translation>
    </message>
    <message>
        <source>{items}</source>
        <translation>{items}</translation>
    </message>
    <message>
        <source>Unexpected error: {cause}</source>
        <translation>意外错误：{cause}</translation>
    </message>
    <message>
        <source>GPU {index} is held by another Thresher agent, of {user}.</source>
        <translation>GPU {index} 被 {user} 的另一个 Thresher 代理程序占用。</translation>
    </message>
    <message>
        <source>GPU {index} is left alone for {seconds} s after somebody else has used it.</source>
        <translation>GPU {index} 被他人使用后，将空置 {seconds} 秒。</translation>
    </message>
    <message>
        <source>The setting leave_free keeps {count} of its GPUs idle.</source>
        <translation>leave_free 设置使其 {count} 块 GPU 保持空闲。</translation>
    </message>
    <message>
        <source>GPU {index} is not in the setting gpus.</source>
        <translation>GPU {index} 不在 gpus 设置中。</translation>
    </message>
    <message>
        <source>{user} has asked for GPU {index} back.</source>
        <translation>{user} 已要求收回 GPU {index}。</translation>
    </message>
    <message>
        <source>GPU {index} does not answer.</source>
        <translation>GPU {index} 没有响应。</translation>
    </message>
    <message>
        <source>GPU {index} is used by {user} ({program}, process {pid}).</source>
        <translation>GPU {index} 正被 {user} 使用（{program}，进程 {pid}）。</translation>
    </message>
    <message>
        <source>GPU {index} is used by a process that cannot be seen from here.</source>
        <translation>GPU {index} 正被一个此处不可见的进程使用。</translation>
    </message>
    <message>
        <source>ssh has a question. Answer it in the window, or with `thresher agent connect {agent}`.</source>
        <translation>ssh 有问题需要回答。请在窗口中回答，或使用 `thresher agent connect {agent}`。</translation>
    </message>
    <message>
        <source>It is barred from this experiment, because runs of {count} trials failed there within a minute of their start. `thresher experiment resume {id}` lifts the bar. The last: {cause}</source>
        <translation>它已被禁止用于此实验，因为有 {count} 个试验的运行在其上开始后一分钟内失败。可用 `thresher experiment resume {id}` 解除。最近一次：{cause}</translation>
    </message>
    <message>
        <source>The trial has just failed there, and tries another server first.</source>
        <translation>试验刚在该服务器上失败，将先尝试其他服务器。</translation>
    </message>
    <message>
        <source>links gives no folder there for {path}.</source>
        <translation>links 没有为 {path} 指定该服务器上的文件夹。</translation>
    </message>
    <message>
        <source>It is {state}; `thresher agent enable {agent}` ends that.</source>
        <translation>它处于“{state}”状态；可用 `thresher agent enable {agent}` 解除。</translation>
    </message>
    <message>
        <source>It is offline. {cause}</source>
        <translation>它已离线。{cause}</translation>
    </message>
    <message>
        <source>It is kept free for a larger trial of experiment {id}.</source>
        <translation>它已预留给实验 {id} 中一个更大的试验。</translation>
    </message>
    <message>
        <source>{agent}: {state}</source>
        <translation>{agent}：{state}</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>没有这个文件或文件夹。</translation>
    </message>
    <message>
        <source>Nothing is imported from {path}. {cause}</source>
        <translation>未从 {path} 导入任何内容。{cause}</translation>
    </message>
    <message>
        <source>While importing: {text}</source>
        <translation>导入时：{text}</translation>
    </message>
    <message>
        <source>All {count} settings have the same result.</source>
        <translation>全部 {count} 组取值的结果都相同。</translation>
    </message>
    <message>
        <source>From the results of {count} settings. Crashes do not count as results. {diverged}</source>
        <translation>基于 {count} 组取值的结果。崩溃不算作结果。{diverged}</translation>
    </message>
    <message>
        <source>From the results of {count} settings, compared only at equal length ({lengths}). Crashes do not count as results. {diverged}</source>
        <translation>基于 {count} 组取值的结果，仅在相同长度（{lengths}）下比较。崩溃不算作结果。{diverged}</translation>
    </message>
    <message>
        <source>Diverged, and counted as worst: {count}.</source>
        <translation>已发散并按最差计：{count} 组。</translation>
    </message>
    <message>
        <source>{name} matters most.</source>
        <translation>{name} 最重要。</translation>
    </message>
    <message>
        <source>One of these matters most, but the results cannot tell them apart: {names}.</source>
        <translation>其中之一最重要，但现有结果无法区分它们：{names}。</translation>
    </message>
    <message>
        <source>The best values of {name} lie at the lower end of its range, {end}. Better ones may lie below it.</source>
        <translation>{name} 的最佳值位于范围下限 {end} 附近，更好的值可能低于它。</translation>
    </message>
    <message>
        <source>The results depend on {name}.</source>
        <translation>结果取决于 {name}。</translation>
    </message>
    <message>
        <source>The results cannot tell which hyperparameter matters most.</source>
        <translation>现有结果无法判断哪个超参数最重要。</translation>
    </message>
    <message>
        <source>No hyperparameter varies in this experiment.</source>
        <translation>此实验中没有变化的超参数。</translation>
    </message>
    <message>
        <source>Length {early} ranks trials unlike length {late}: their rank correlation is {correlation}, over the {count} that reached both. Good trials may be cut too early; try fewer rungs.</source>
        <translation>长度 {early} 与长度 {late} 对试验的排名不一致：在同时到达两者的 {count} 个试验中，秩相关系数为 {correlation}。好的试验可能被过早淘汰，请尝试减少层级。</translation>
    </message>
    <message>
        <source>Too little data: {count} settings have a result, and this takes {least}.</source>
        <translation>数据太少：有结果的取值有 {count} 组，至少需要 {least} 组。</translation>
    </message>
    <message>
        <source>Too little data to trust this: the hyperparameters of these {count} settings hardly predict their results.</source>
        <translation>数据太少，结论不可靠：这 {count} 组取值的超参数几乎无法预测其结果。</translation>
    </message>
    <message>
        <source>The best values of {name} lie at the upper end of its range, {end}. Better ones may lie above it.</source>
        <translation>{name} 的最佳值位于范围上限 {end} 附近，更好的值可能高于它。</translation>
    </message>
    <message>
        <source>Its code is not kept. {cause}</source>
        <translation>其代码未被保留。{cause}</translation>
    </message>
    <message>
        <source>Give either a config, as in `thresher run search.yaml`, or a command, as in `thresher run -- python3 train.py`.</source>
        <translation>请给出配置（如 `thresher run search.yaml`）或命令（如 `thresher run -- python3 train.py`）之一。</translation>
    </message>
    <message>
        <source>This workspace&apos;s master is on another machine, which cannot see this one. Do it there; or do it here with another --workspace, and move the result with `experiment export` and `experiment import`.</source>
        <translation>此工作区的主控在另一台机器上，看不到本机。请在那里执行；或在本机用另一个 --workspace 执行，再用 `experiment export` 和 `experiment import` 转移结果。</translation>
    </message>
    <message>
        <source>There is no command. Put it after two hyphens, as in: thresher run -- python3 train.py</source>
        <translation>缺少命令。请把它写在两个连字符之后，例如：thresher run -- python3 train.py</translation>
    </message>
    <message>
        <source>Tracking a command needs a python3 on the PATH.</source>
        <translation>记录命令需要 PATH 中有 python3。</translation>
    </message>
    <message>
        <source>{size} of the journal of trial {trial} were damaged on the disk of {agent}. The metrics or log lines in them are lost, and all else is kept. Have that disk checked.</source>
        <translation>试验 {trial} 的运行记录在 {agent} 的磁盘上有 {size} 已损坏。其中的指标或日志行已丢失，其余内容均已保留。请检查该磁盘。</translation>
    </message>
    <message>
        <source>A config may be at most {limit}.</source>
        <translation>配置最大为 {limit}。</translation>
    </message>
    <message>
        <source>A run has reported more than {limit} media. Further ones are not kept.</source>
        <translation>某次运行报告的媒体超过 {limit} 项，之后的不再保留。</translation>
    </message>
    <message>
        <source>The request takes {size}, and the limit is {limit}.</source>
        <translation>请求大小为 {size}，上限为 {limit}。</translation>
    </message>
    <message>
        <source>The metric &apos;{name}…&apos; is not stored: a name may have at most {limit} bytes.</source>
        <translation>指标“{name}…”不会被保存：名称最多 {limit} 字节。</translation>
    </message>
    <message>
        <source>The metric &apos;{name}&apos; and further new ones are not stored: a run may have at most {limit} names. Is a step or an id part of the name?</source>
        <translation>指标“{name}”及之后的新指标不会被保存：一次运行最多可有 {limit} 个名称。名称中是否含有步数或编号？</translation>
    </message>
    <message>
        <source>The experiment&apos;s runs have had more than {limit} different sets of packages. Further ones are not recorded.</source>
        <translation>该实验的运行已出现超过 {limit} 种不同的软件包组合，之后的不再记录。</translation>
    </message>
    <message>
        <source>Maps and lists are nested more than {limit} deep.</source>
        <translation>映射和列表的嵌套超过了 {limit} 层。</translation>
    </message>
    <message>
        <source>&apos;{address}&apos; is not an address of the form tcp://host:port.</source>
        <translation>“{address}”不是 tcp://host:port 格式的地址。</translation>
    </message>
    <message>
        <source>&apos;{key}&apos; is not a key, which is 64 hexadecimal digits.</source>
        <translation>“{key}”不是密钥，密钥应为 64 位十六进制数字。</translation>
    </message>
    <message>
        <source>Cannot listen on {address}: {cause}.</source>
        <translation>无法在 {address} 上监听：{cause}。</translation>
    </message>
    <message>
        <source>The connection was closed.</source>
        <translation>连接已关闭。</translation>
    </message>
    <message>
        <source>{path} does not hold a key, or a damaged one. Put back a copy of the file, or remove it to have a new key made, which the other side must then be given.</source>
        <translation>{path} 中没有密钥，或密钥已损坏。请放回该文件的副本，或删除它以生成新密钥，然后把新密钥交给对方。</translation>
    </message>
    <message>
        <source>The handshake failed. Check that the key is this agent&apos;s, from `thresher-agentd --print-key`.</source>
        <translation>握手失败。请确认密钥属于此代理程序，可通过 `thresher-agentd --print-key` 获取。</translation>
    </message>
    <message>
        <source>The agent does not accept this master&apos;s key. Start it with --allow and the key from `thresher key`.</source>
        <translation>代理程序不接受此主控的密钥。请在启动它时加上 --allow 和 `thresher key` 给出的密钥。</translation>
    </message>
    <message>
        <source>The other side speaks protocol {theirs}, and this side {ours}. Use the same release on both; `thresher shutdown` of the old release stops its programs.</source>
        <translation>对方使用协议 {theirs}，而本方使用 {ours}。请在两端使用同一版本；运行旧版本的 `thresher shutdown` 可停止其程序。</translation>
    </message>
    <message>
        <source>The agent does not answer.</source>
        <translation>代理程序没有响应。</translation>
    </message>
    <message>
        <source>The agent has taken another connection.</source>
        <translation>代理程序已接受另一个连接。</translation>
    </message>
    <message>
        <source>Nothing listens at its address.</source>
        <translation>其地址上没有程序在监听。</translation>
    </message>
    <message>
        <source>Output is missing here: its record in the workspace&apos;s database is damaged.</source>
        <translation>此处缺少输出：其在工作区数据库中的记录已损坏。</translation>
    </message>
    <message>
        <source>{size} of output is left out here, because it came too fast for log_limit_mb.</source>
        <translation>此处省略了 {size} 的输出，因为输出过快，超出了 log_limit_mb 的限制。</translation>
    </message>
    <message>
        <source>Output is left out here: log_limit_mb keeps the start and the end of a log.</source>
        <translation>此处省略了部分输出：log_limit_mb 只保留日志的开头和结尾。</translation>
    </message>
    <message>
        <source>The connection to the master was lost.</source>
        <translation>与主控的连接已断开。</translation>
    </message>
    <message>
        <source>The master does not answer. Its log is {log}.</source>
        <translation>主控没有响应。其日志位于 {log}。</translation>
    </message>
    <message>
        <source>The master was shut down. Experiment {id} goes on when one is started again.</source>
        <translation>主控已关闭。再次启动主控后，实验 {id} 将继续。</translation>
    </message>
    <message>
        <source>It does not answer.</source>
        <translation>它没有响应。</translation>
    </message>
    <message>
        <source>{cause}</source>
        <translation>{cause}</translation>
    </message>
    <message>
        <source>The master was shut down. Searches go on when it is started again.</source>
        <translation>主控已关闭。再次启动后，搜索将继续。</translation>
    </message>
    <message>
        <source>A name has from 1 to {limit} bytes.</source>
        <translation>名称长度应为 1 到 {limit} 字节。</translation>
    </message>
    <message>
        <source>Its file is cut short.</source>
        <translation>其文件不完整。</translation>
    </message>
    <message>
        <source>Further media of this run that are not kept go unmentioned.</source>
        <translation>本次运行中其余未保留的媒体不再逐一提示。</translation>
    </message>
    <message>
        <source>Its file is missing.</source>
        <translation>其文件不存在。</translation>
    </message>
    <message>
        <source>This desktop has no program that opens {path}.</source>
        <translation>此桌面上没有可打开 {path} 的程序。</translation>
    </message>
    <message>
        <source>{count} media could not be stored. {cause}</source>
        <translation>有 {count} 项媒体未能保存。{cause}</translation>
    </message>
    <message>
        <source>The {kind} &apos;{name}&apos; of step {step} is not kept. {cause}</source>
        <translation>第 {step} 步的“{name}”（{kind}）未被保留。{cause}</translation>
    </message>
    <message>
        <source>It takes {size}, and the limit is {limit}.</source>
        <translation>其大小为 {size}，上限为 {limit}。</translation>
    </message>
    <message>
        <source>Trial {trial} has no media called &apos;{name}&apos;. {hint}</source>
        <translation>试验 {trial} 没有名为“{name}”的媒体。{hint}</translation>
    </message>
    <message>
        <source>Its bytes are in none of the formats that docs/media.md lists for that kind.</source>
        <translation>其内容不属于 docs/media.md 为该类型列出的任何格式。</translation>
    </message>
    <message>
        <source>The searcher&apos;s metric and its time_metric must come in the same report.</source>
        <translation>搜索器的指标和 time_metric 必须在同一次报告中给出。</translation>
    </message>
    <message>
        <source>The script exited without reporting the validation metric &apos;{name}&apos;, which the searcher looks for. {hint}</source>
        <translation>脚本已退出，但未报告搜索器所需的验证指标“{name}”。{hint}</translation>
    </message>
    <message>
        <source>Validation metrics are arriving, but not &apos;{name}&apos;, which the searcher needs. {hint}</source>
        <translation>已收到验证指标，但其中没有搜索器所需的“{name}”。{hint}</translation>
    </message>
    <message>
        <source>It is reported under {group}, but only validation metrics count.</source>
        <translation>它是在 {group} 下报告的，但只有验证指标才有效。</translation>
    </message>
    <message>
        <source>The script reports: {names}.</source>
        <translation>脚本报告的有：{names}。</translation>
    </message>
    <message>
        <source>There is a model called &apos;{name}&apos; already.</source>
        <translation>已存在名为“{name}”的模型。</translation>
    </message>
    <message>
        <source>A model needs a name.</source>
        <translation>模型必须有名称。</translation>
    </message>
    <message>
        <source>The model &apos;{name}&apos; has no version {version}.</source>
        <translation>模型“{name}”没有版本 {version}。</translation>
    </message>
    <message>
        <source>There is no model called &apos;{name}&apos;. {hint}</source>
        <translation>没有名为“{name}”的模型。{hint}</translation>
    </message>
    <message>
        <source>The copy could not be unpacked: {cause}</source>
        <translation>无法解包副本：{cause}</translation>
    </message>
    <message>
        <source>The workspace was not moved to {address}, and stays here.
{cause}</source>
        <translation>工作区未迁移到 {address}，仍留在这里。
{cause}</translation>
    </message>
    <message>
        <source>Trials are running on this machine, and cannot move with the workspace. Pause their experiments first.</source>
        <translation>本机上有试验正在运行，无法随工作区迁移。请先暂停它们的实验。</translation>
    </message>
    <message>
        <source>{path} is in use there. Name an empty one with --remote-workspace.</source>
        <translation>{path} 在那边已被使用。请用 --remote-workspace 指定一个空的工作区。</translation>
    </message>
    <message>
        <source>It does not reach {agent}. {cause}</source>
        <translation>它无法连接 {agent}。{cause}</translation>
    </message>
    <message>
        <source>It has completed. {best} {cause}</source>
        <translation>已完成。{best} {cause}</translation>
    </message>
    <message>
        <source>It has failed. {cause}</source>
        <translation>已失败。{cause}</translation>
    </message>
    <message>
        <source>The master is away, and this is from {agent}. {text}</source>
        <translation>主控不在线，此消息来自 {agent}。{text}</translation>
    </message>
    <message>
        <source>It starts no more trials, because they keep failing. {cause}</source>
        <translation>试验接连失败，因此不再启动新的试验。{cause}</translation>
    </message>
    <message>
        <source>It has done its share of the search. {best}</source>
        <translation>它已完成自己负责的那部分搜索。{best}</translation>
    </message>
    <message>
        <source>Trial {trial} seems to have stalled: it has reported no new step for over {seconds} s.</source>
        <translation>试验 {trial} 似乎已停滞：超过 {seconds} 秒没有报告新的步数。</translation>
    </message>
    <message>
        <source>The webhook works.</source>
        <translation>Webhook 工作正常。</translation>
    </message>
    <message>
        <source>Thresher, experiment {id}, {name}: {text}</source>
        <translation>Thresher，实验 {id}，{name}：{text}</translation>
    </message>
    <message>
        <source>{entrypoint} is an objective of Optuna&apos;s, and its code does not say for sure which way is better. Set searcher.smaller_is_better to true or false.</source>
        <translation>{entrypoint} 是 Optuna 的目标函数，但其代码未明确说明哪个方向更好。请将 searcher.smaller_is_better 设为 true 或 false。</translation>
    </message>
    <message>
        <source>{path} is there already. Choose another name, or replace a file with --overwrite.</source>
        <translation>{path} 已存在。请换一个名称，或用 --overwrite 替换文件。</translation>
    </message>
    <message>
        <source>Its export has left out the files that hold secrets: {paths}. To run it, bring your own.</source>
        <translation>导出时已略去含有机密的文件：{paths}。如需运行，请使用您自己的文件。</translation>
    </message>
    <message>
        <source>It is not a backup from `thresher workspace backup`, or not all of one.</source>
        <translation>这不是 `thresher workspace backup` 生成的备份，或者不完整。</translation>
    </message>
    <message>
        <source>It is not a file from `thresher experiment export`, or not all of one.</source>
        <translation>这不是 `thresher experiment export` 生成的文件，或者不完整。</translation>
    </message>
    <message>
        <source>There is no file {path}.</source>
        <translation>文件 {path} 不存在。</translation>
    </message>
    <message>
        <source>{path} cannot be used, and nothing was changed. {cause}</source>
        <translation>无法使用 {path}，未作任何更改。{cause}</translation>
    </message>
    <message>
        <source>It had not ended when it was exported.</source>
        <translation>导出时它尚未结束。</translation>
    </message>
    <message>
        <source>That key is already the key of {name}.</source>
        <translation>该密钥已属于 {name}。</translation>
    </message>
    <message>
        <source>A person needs a name.</source>
        <translation>成员需要一个名字。</translation>
    </message>
    <message>
        <source>Only an admin of this master may do that.</source>
        <translation>只有此主控的管理员可以这样做。</translation>
    </message>
    <message>
        <source>It belongs to {owner}. Only they or an admin may change it.</source>
        <translation>它属于 {owner}。只有其本人或管理员可以修改。</translation>
    </message>
    <message>
        <source>It belongs to {owner}, and holds secrets. An export of the experiment has its code without them.</source>
        <translation>它属于 {owner}，且含有机密。导出该实验可得到不含机密的代码。</translation>
    </message>
    <message>
        <source>It belongs to an admin, and holds secrets. An export of the experiment has its code without them.</source>
        <translation>它属于管理员，且含有机密。导出该实验可得到不含机密的代码。</translation>
    </message>
    <message>
        <source>Everybody&apos;s code runs as the agents&apos; Unix user. So whoever may attach can read and change all that this user can, the others&apos; files and secrets included.</source>
        <translation>所有人的代码都以代理的 Unix 用户身份运行。因此，凡是可以连接的人，都能读取和修改该用户能访问的一切，包括他人的文件和机密。</translation>
    </message>
    <message>
        <source>Nobody here is called &apos;{name}&apos;.</source>
        <translation>这里没有名为“{name}”的人。</translation>
    </message>
    <message>
        <source>Bracket {number}: rungs at {rungs} {unit}, reached by about {reaching} trials.</source>
        <translation>赛组 {number}：层级位于 {rungs} {unit}，分别约有 {reaching} 个试验到达。</translation>
    </message>
    <message>
        <source>About {budget} {unit} in all: {percent}% of the {full} that training every trial in full would take.</source>
        <translation>总计约 {budget} {unit}：是完整训练所有试验所需 {full} 的 {percent}%。</translation>
    </message>
    <message>
        <source>Trials: {trials}, each trained for {length} {unit}.</source>
        <translation>试验：{trials} 个，每个训练 {length} {unit}。</translation>
    </message>
    <message>
        <source>ASHA with pause-and-promote: {trials} trials of up to {length} {unit}.</source>
        <translation>暂停并晋级式 ASHA：{trials} 个试验，每个最多 {length} {unit}。</translation>
    </message>
    <message>
        <source>ASHA with stopping: {trials} trials of up to {length} {unit}.</source>
        <translation>停止式 ASHA：{trials} 个试验，每个最多 {length} {unit}。</translation>
    </message>
    <message>
        <source>Trials: {trials}, each run until its script exits.</source>
        <translation>试验：{trials} 个，每个运行至其脚本退出。</translation>
    </message>
    <message>
        <source>units</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Every agent has a label, and takes only experiments that ask for it. Set resources.agent_label.</source>
        <translation>所有代理程序都有标签，且只接受指定了该标签的实验。请设置 resources.agent_label。</translation>
    </message>
    <message>
        <source>Waiting for {agent}, which holds its checkpoint and is offline.</source>
        <translation>正在等待 {agent}，其检查点在该服务器上，但服务器已离线。</translation>
    </message>
    <message>
        <source>Waiting: max_concurrent_trials is {trials}.</source>
        <translation>等待中：max_concurrent_trials 为 {trials}。</translation>
    </message>
    <message>
        <source>Waiting: max_slots is {slots}.</source>
        <translation>等待中：max_slots 为 {slots}。</translation>
    </message>
    <message>
        <source>Waiting for an agent to connect.</source>
        <translation>正在等待代理程序连接。</translation>
    </message>
    <message>
        <source>No agent has the label &apos;{label}&apos;. Give it to one with `thresher agent set NAME label={label}`.</source>
        <translation>没有代理程序带有标签“{label}”。请用 `thresher agent set NAME label={label}` 为其中一个设置该标签。</translation>
    </message>
    <message>
        <source>links gives no folder for {path} on an agent that could run this. Name one as `thresher agent list` does, or give a default.</source>
        <translation>在可运行此试验的代理程序上，links 都没有为 {path} 指定文件夹。请按 `thresher agent list` 中的名称指定一个，或提供默认值。</translation>
    </message>
    <message>
        <source>Waiting for a free slot. {hosts}</source>
        <translation>正在等待空闲槽位。{hosts}</translation>
    </message>
    <message>
        <source>Waiting for a slot on {agent}, which is quicker than copying its checkpoint from there.</source>
        <translation>正在等待 {agent} 上的槽位，这比从那里复制检查点更快。</translation>
    </message>
    <message>
        <source>Waiting for other trials to save and make room for it.</source>
        <translation>正在等待其他试验保存并让出槽位。</translation>
    </message>
    <message>
        <source>Waiting for a free slot.</source>
        <translation>正在等待空闲槽位。</translation>
    </message>
    <message>
        <source>A trial needs {slots} slots, and the largest agent has {largest}. It cannot start until one has enough.</source>
        <translation>一个试验需要 {slots} 个槽位，而最大的代理程序只有 {largest} 个。在有代理程序具备足够槽位之前，试验无法开始。</translation>
    </message>
    <message>
        <source>A trial needs {slots} slots, and the servers together can give it {largest}. It cannot start until there are enough.</source>
        <translation>一个试验需要 {slots} 个槽位，而所有服务器合计只能提供 {largest} 个。在槽位足够之前，试验无法开始。</translation>
    </message>
    <message>
        <source>It is left to {agent}, which cannot be reached and may be running it.</source>
        <translation>它交由 {agent} 处理；该服务器无法连接，可能正在运行它。</translation>
    </message>
    <message>
        <source>{count} checkpoints of the backup are no longer on {agent}.</source>
        <translation>备份中的 {count} 个检查点已不在 {agent} 上。</translation>
    </message>
    <message>
        <source>{path} has a database already. With --force it is set aside, and the backup takes its place.</source>
        <translation>{path} 已有数据库。使用 --force 会将其另存，并以备份取而代之。</translation>
    </message>
    <message>
        <source>It is paused because the workspace was restored. Resume it once all of its servers have connected.</source>
        <translation>由于工作区已从备份恢复，它被暂停。请在其所有服务器都连接后再继续。</translation>
    </message>
    <message>
        <source>{count} checkpoints on {agent} belong to no trial of the backup. They stay in {path}/checkpoints.</source>
        <translation>{agent} 上有 {count} 个检查点不属于备份中的任何试验。它们保留在 {path}/checkpoints 中。</translation>
    </message>
    <message>
        <source>Its job reached the time limit before it had saved a checkpoint. Have it save when asked, or raise the cluster&apos;s time_limit.</source>
        <translation>它还没保存检查点，作业就到了时限。请让它在收到请求时保存，或提高集群的 time_limit。</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; in batch_args is not of the form --name or --name=value.</source>
        <translation>batch_args 中的“{text}”不是 --name 或 --name=value 的形式。</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not a time limit of a minute or more. Write minutes, hours:minutes:seconds or days-hours.</source>
        <translation>“{text}”不是一分钟以上的时限。请写成 分钟、时:分:秒 或 天-小时。</translation>
    </message>
    <message>
        <source>A cluster is added by its login node&apos;s ssh name: thresher agent add HOST --slurm</source>
        <translation>请用登录节点的 ssh 名称添加集群：thresher agent add HOST --slurm</translation>
    </message>
    <message>
        <source>{key} is a setting of clusters. Add the login node with --slurm, or set batch=slurm.</source>
        <translation>{key} 是集群的设置。请用 --slurm 添加登录节点，或设置 batch=slurm。</translation>
    </message>
    <message>
        <source>save_seconds must be less than time_limit.</source>
        <translation>save_seconds 必须小于 time_limit。</translation>
    </message>
    <message>
        <source>Trial {id} has no value for {name}, which was added later, so its setting cannot be run again here.</source>
        <translation>试验 {id} 没有后来添加的 {name} 的值，因此无法在此重新运行其取值。</translation>
    </message>
    <message>
        <source>The search itself goes on only when it is told to: thresher experiment continue {id}</source>
        <translation>搜索本身需要明确指示才会继续：thresher experiment continue {id}</translation>
    </message>
    <message>
        <source>{name} needs a whole number, not &apos;{value}&apos;.</source>
        <translation>{name} 需要整数，而不是“{value}”。</translation>
    </message>
    <message>
        <source>It saved a checkpoint at {place}: {files} ({size}).</source>
        <translation>已在{place}保存检查点：{files}（{size}）。</translation>
    </message>
    <message>
        <source>{name} sounds better when it is smaller, but smaller_is_better is false. The search would keep the worst trials.</source>
        <translation>{name} 看起来越小越好，但 smaller_is_better 为 false。搜索会保留最差的试验。</translation>
    </message>
    <message>
        <source>{name} sounds better when it is larger, but smaller_is_better is true. The search would keep the worst trials.</source>
        <translation>{name} 看起来越大越好，但 smaller_is_better 为 true。搜索会保留最差的试验。</translation>
    </message>
    <message>
        <source>The searcher&apos;s metric {name} was {value} at {place}.</source>
        <translation>搜索器的指标 {name} 在{place}为 {value}。</translation>
    </message>
    <message>
        <source>It resumed from the checkpoint of {place}, and went on at {next}.</source>
        <translation>已从{place}的检查点恢复，并从{next}继续。</translation>
    </message>
    <message>
        <source>It started again from the checkpoint of {place}, and exited with nothing left to report.</source>
        <translation>已从{place}的检查点重新启动，因没有更多内容可报告而退出。</translation>
    </message>
    <message>
        <source>Resuming from the checkpoint: {place}.</source>
        <translation>正在从检查点恢复：{place}。</translation>
    </message>
    <message>
        <source>It was given the checkpoint of {place}, but began again at {next}. Load info.latest_checkpoint at its start.</source>
        <translation>已向其提供{place}的检查点，但它却从{next}重新开始。请在启动时加载 info.latest_checkpoint。</translation>
    </message>
    <message>
        <source>Training until the first validation and checkpoint: {place}.</source>
        <translation>正在训练，直至首次验证并保存检查点：{place}。</translation>
    </message>
    <message>
        <source>&apos;{name}&apos; is none of ended, failed and stalled.</source>
        <translation>“{name}”不是 ended、failed 或 stalled。</translation>
    </message>
    <message>
        <source>A webhook&apos;s URL begins with http:// or https://, and has no spaces.</source>
        <translation>Webhook 的 URL 应以 http:// 或 https:// 开头，且不含空格。</translation>
    </message>
    <message>
        <source>The webhook was not told. {cause}</source>
        <translation>未能通知 Webhook。{cause}</translation>
    </message>
    <message>
        <source>No webhook is set. To set one: thresher webhook set URL</source>
        <translation>尚未设置 Webhook。如需设置：thresher webhook set URL</translation>
    </message>
    <message>
        <source>The validation metric that ranks trials. With `&quot;&quot;`, they are only recorded.</source>
        <translation>用于给试验排名的验证指标。设为 `&quot;&quot;` 时只记录试验。</translation>
    </message>
    <message>
        <source>Which way the metric ranks. Without it, the metric&apos;s name decides, and else smaller is better.</source>
        <translation>指标的排序方向。未设置时由指标名称决定，否则越小越好。</translation>
    </message>
    <message>
        <source>What ranks a trial: its best validation, its last, or the mean of its recent ones. `auto` is `best`, but `mean` for a noisy metric.</source>
        <translation>试验按什么排名：最佳验证值、最后一次验证值，或最近几次的均值。`auto` 即 `best`，但对噪声大的指标为 `mean`。</translation>
    </message>
    <message>
        <source>How hyperparameters are drawn. `auto` picks a model, which learns from the results so far.</source>
        <translation>超参数的采样方式。`auto` 会选择一个从已有结果中学习的模型。</translation>
    </message>
    <message>
        <source>The first trials&apos; hyperparameters, a map for each. Those that it leaves out are drawn.</source>
        <translation>最初几个试验的超参数，每个试验一个映射。未给出的将被采样。</translation>
    </message>
    <message>
        <source>Earlier experiments. Their best settings go first, and a model learns from all of their trials.</source>
        <translation>先前的实验。其最佳取值会最先尝试，模型也会从其所有试验中学习。</translation>
    </message>
    <message>
        <source>Run each setting with this many seeds, and rank it by their mean.</source>
        <translation>用这么多个种子运行每组取值，并按均值排名。</translation>
    </message>
    <message>
        <source>End the search after so many hours, not counting pauses.</source>
        <translation>经过这么多小时后结束搜索，暂停时间不计。</translation>
    </message>
    <message>
        <source>End the search once its runs have held slots for so many hours in all.</source>
        <translation>各次运行占用槽位的总时长达到这么多小时后结束搜索。</translation>
    </message>
    <message>
        <source>End the search once a trial&apos;s metric is this good.</source>
        <translation>一旦有试验的指标达到此值即结束搜索。</translation>
    </message>
    <message>
        <source>`shared_fs` keeps checkpoints under `host_path`, and `s3` or `gcs` in `bucket`. Otherwise they stay in each agent&apos;s folder.</source>
        <translation>`shared_fs` 将检查点保存在 `host_path` 下，`s3` 或 `gcs` 则保存在 `bucket` 中。否则它们留在各代理程序的文件夹中。</translation>
    </message>
    <message>
        <source>Each server builds a Python environment from this `uv.lock`, `pyproject.toml` or requirements file. `auto` finds it.</source>
        <translation>各服务器根据此 `uv.lock`、`pyproject.toml` 或依赖文件构建 Python 环境。`auto` 会自动查找。</translation>
    </message>
    <message>
        <source>The upper end, which is only drawn by `int` or with a `step`; for `log`, its exponent.</source>
        <translation>上端，只有 `int` 或带 `step` 的范围才会取到；对 `log` 而言是其指数。</translation>
    </message>
    <message>
        <source>Draw on a log scale. Both ends must be above 0.</source>
        <translation>按对数刻度抽取。两端都必须大于 0。</translation>
    </message>
    <message>
        <source>Only `minval` and the values that lie whole steps above it.</source>
        <translation>只取 `minval` 及比它大整数个步长的值。</translation>
    </message>
    <message>
        <source>The odds of each of `vals` in random draws.</source>
        <translation>随机抽取时 `vals` 中各值的权重。</translation>
    </message>
    <message>
        <source>A mean and a deviation: draw from that normal distribution, within the ends. On a log scale, they are those of the natural logarithm.</source>
        <translation>均值和标准差：在端点范围内按该正态分布抽取。在对数尺度上，它们指自然对数的均值和标准差。</translation>
    </message>
    <message>
        <source>Two shapes: draw from that beta distribution, stretched between the ends.</source>
        <translation>两个形状参数：按拉伸到两端点之间的该贝塔分布抽取。</translation>
    </message>
    <message>
        <source>Round each draw to a multiple of this. A whole number gives whole numbers.</source>
        <translation>把每次抽取的值舍入为此数的倍数。若为整数，则得到整数。</translation>
    </message>
    <message>
        <source>Evenly spaced points. `grid` needs it or a `step`; other searchers draw freely.</source>
        <translation>等间距的点。`grid` 需要它或 `step`；其他搜索器自由抽取。</translation>
    </message>
    <message>
        <source>What runs a config&apos;s `environment.image`. By default Apptainer, or else Docker, or else the host.</source>
        <translation>用什么运行配置中的 `environment.image`。默认依次选择 Apptainer、Docker、主机。</translation>
    </message>
    <message>
        <source>The server is the login node of such a cluster, and trials run in its jobs.</source>
        <translation>该服务器是此类集群的登录节点，试验在集群的作业中运行。</translation>
    </message>
    <message>
        <source>Where jobs are submitted.</source>
        <translation>作业提交到哪个分区。</translation>
    </message>
    <message>
        <source>What jobs are charged to.</source>
        <translation>作业计入哪个账户。</translation>
    </message>
    <message>
        <source>Of each job, as in `90`, `12:00:00` or `2-00`. By default 4 hours.</source>
        <translation>每个作业的时限，例如 `90`、`12:00:00` 或 `2-00`。默认 4 小时。</translation>
    </message>
    <message>
        <source>The most jobs at a time. By default 4.</source>
        <translation>同时存在的作业数上限。默认 4。</translation>
    </message>
    <message>
        <source>The nodes of each job, which one trial may span. By default 1.</source>
        <translation>每个作业的节点数，一个试验可以跨越这些节点。默认 1。</translation>
    </message>
    <message>
        <source>The GPUs on each of a job&apos;s nodes. By default 1; with 0, each core is a slot.</source>
        <translation>作业每个节点上的 GPU 数。默认 1；为 0 时每个核心是一个槽位。</translation>
    </message>
    <message>
        <source>The kind of GPU, as the cluster names it.</source>
        <translation>GPU 的类型，使用集群中的名称。</translation>
    </message>
    <message>
        <source>The cores on each of a job&apos;s nodes. By default 4 for each GPU.</source>
        <translation>作业每个节点上的核心数。默认每个 GPU 4 个。</translation>
    </message>
    <message>
        <source>The memory on each of a job&apos;s nodes, as in `64G`.</source>
        <translation>作业每个节点上的内存，例如 `64G`。</translation>
    </message>
    <message>
        <source>Further options for `sbatch`, as in `--qos=long --constraint=a100`.</source>
        <translation>`sbatch` 的其他选项，例如 `--qos=long --constraint=a100`。</translation>
    </message>
    <message>
        <source>So long before a job&apos;s time limit, its trials are asked to save. By default 300.</source>
        <translation>在作业时限之前多少秒请求试验保存。默认 300。</translation>
    </message>
    <message>
        <source>A job that has had nothing to run for so long ends. By default 60.</source>
        <translation>作业空闲这么多秒后结束。默认 60。</translation>
    </message>
    <message>
        <source>Waiting for {agents} to connect, which carries the search on alone. Only if it is gone for good, give it up: thresher agent remove {agent} --force</source>
        <translation>正在等待 {agents} 连接，它正在独自继续搜索。仅当它永远不会再回来时才放弃它：thresher agent remove {agent} --force</translation>
    </message>
    <message>
        <source>The script&apos;s parser has {name} = {parsed}, but {drawn} was drawn. Give the value as the script takes it, with a placeholder in the entrypoint or another args_style.</source>
        <translation>脚本的解析器得到 {name} = {parsed}，但抽取的是 {drawn}。请按脚本接受的形式传值：在 entrypoint 中使用占位符，或换一种 args_style。</translation>
    </message>
    <message>
        <source>The hyperparameter {name} is searched, but has no way into the script. It needs a placeholder in the entrypoint or an args_style, and a script that reads its arguments.</source>
        <translation>超参数 {name} 参与搜索，却无法传入脚本。它需要 entrypoint 中的占位符或 args_style，并且脚本要读取自己的参数。</translation>
    </message>
    <message>
        <source>The script has no option {name}, so the value that was drawn for it would not be used. {hint}</source>
        <translation>脚本没有选项 {name}，为它抽取的值不会被使用。{hint}</translation>
    </message>
    <message>
        <source>{key} lacks a space after a colon. {hint}</source>
        <translation>{key} 的冒号后缺少空格。{hint}</translation>
    </message>
    <message>
        <source>{key} is a list, which each trial gets whole, so this search has nothing to vary. To try its values, write {spelling}. To pass the list, write {constant}.</source>
        <translation>{key} 是一个列表，每个试验都会得到整个列表，因此本次搜索没有可变的内容。要逐个尝试其中的值，请写 {spelling}。要传入整个列表，请写 {constant}。</translation>
    </message>
    <message>
        <source>The ends of a log range are exponents, so {key} runs from {low} to {high}. To give the real ends, write type: loguniform, with no base.</source>
        <translation>log 范围的两端是指数，因此 {key} 从 {low} 到 {high}。要给出实际的两端，请写 type: loguniform，且不带 base。</translation>
    </message>
    <message>
        <source>The ends of a log range are exponents. If those of {key} are real values, write type: loguniform.</source>
        <translation>log 范围的两端是指数。如果 {key} 的两端是实际值，请写 type: loguniform。</translation>
    </message>
    <message>
        <source>{key} is on a log scale, so both ends must be above 0, but minval is {low}. {hint}</source>
        <translation>{key} 使用对数刻度，两端都必须大于 0，但 minval 是 {low}。{hint}</translation>
    </message>
    <message>
        <source>{key} has no type, so it is a group of constants, and this search has nothing to vary. Write {spelling}.</source>
        <translation>{key} 没有 type，因此是一组常量，本次搜索没有可变的内容。请写 {spelling}。</translation>
    </message>
    <message>
        <source>Thresher cannot run the pbt searcher. Use adaptive_asha, or random, which a second search can go on from with source_trial_id.</source>
        <translation>Thresher 无法运行 pbt 搜索器。请使用 adaptive_asha 或 random；第二次搜索可以通过 source_trial_id 接着进行。</translation>
    </message>
    <message>
        <source>{key} has no type, so it is a group of constants and is not searched. To search it, write {spelling}.</source>
        <translation>{key} 没有 type，因此是一组常量，不参与搜索。要搜索它，请写 {spelling}。</translation>
    </message>
    <message>
        <source>loguniform takes the real ends, such as 1e-5, and not their exponents.</source>
        <translation>loguniform 使用实际的两端（如 1e-5），而不是它们的指数。</translation>
    </message>
    <message>
        <source>resume_args needs a checkpoint_pattern, which says what the script saves.</source>
        <translation>resume_args 需要 checkpoint_pattern 来说明脚本保存的内容。</translation>
    </message>
    <message>
        <source>The {name} searcher is retired. {by} takes its place, with {trials} trials for the same budget.</source>
        <translation>{name} 搜索器已停用。改用 {by}，在相同预算下运行 {trials} 个试验。</translation>
    </message>
    <message>
        <source>YAML reads {written} as one word. Write {spelling}</source>
        <translation>YAML 把 {written} 读作一个词。请写 {spelling}</translation>
    </message>
    <message>
        <source>{key} is an int, so its step must be a whole number, not {step}.</source>
        <translation>{key} 是 int，其 step 必须是整数，而不是 {step}。</translation>
    </message>
    <message>
        <source>{key} cannot have both a step and a log scale. For a few values, list them in a categorical.</source>
        <translation>{key} 不能同时有 step 和对数刻度。如果只有几个值，请用 categorical 列出。</translation>
    </message>
    <message>
        <source>{key} has a step of {step}, which leaves only one value from {low} to {high}.</source>
        <translation>{key} 的 step 为 {step}，从 {low} 到 {high} 只剩一个值。</translation>
    </message>
    <message>
        <source>{key} has a step of {step}, which is too fine for values from {low} to {high}. Leave it out.</source>
        <translation>{key} 的 step 为 {step}，对 {low} 到 {high} 的值来说太细。请去掉它。</translation>
    </message>
    <message>
        <source>The placeholder &apos;{name}&apos; is no hyperparameter, and is left as it stands. {hint}</source>
        <translation>占位符“{name}”不是超参数，将保持原样。{hint}</translation>
    </message>
    <message>
        <source>&apos;{name}&apos; is continuous, so it cannot decide a condition. Name a categorical, an int or a range with a step.</source>
        <translation>“{name}”是连续的，不能用来决定条件。请指定 categorical、int 或带 step 的范围。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is on {agent}, which a copy of a workspace does not reach. Fetch it from the original, or run `thresher workspace take-over`.</source>
        <translation>检查点 {uuid} 位于 {agent}，工作区的副本不会连接它。请从原工作区获取，或运行 `thresher workspace take-over`。</translation>
    </message>
    <message>
        <source>{path} is a copy made of hard links, so using it could change the original. Copy it in full with `cp -a`, and use that.</source>
        <translation>{path} 是由硬链接构成的副本，使用它可能会改动原件。请用 `cp -a` 完整复制后再使用。</translation>
    </message>
    <message>
        <source>The workspace is still a copy. {log} says why.</source>
        <translation>该工作区仍是副本。原因见 {log}。</translation>
    </message>
    <message>
        <source>This workspace is a copy of {path}, so it can only be read. To work with it in the original&apos;s place, take over: `thresher workspace take-over`.</source>
        <translation>此工作区是 {path} 的副本，因此只能读取。若要用它取代原工作区，请接管：`thresher workspace take-over`。</translation>
    </message>
    <message>
        <source>It runs again from an earlier point, because the scores of its last checkpoint were lost in the restore.</source>
        <translation>它将从较早的位置重新运行，因为其最后一个检查点的分数在恢复时已丢失。</translation>
    </message>
    <message>
        <source>This workspace&apos;s database is an earlier copy of the one that was last used, so it can only be read. Put the newer file back, or go on from this one as from a backup: `thresher workspace take-over`.</source>
        <translation>此工作区的数据库是上次所用数据库的较早副本，因此只能读取。请放回较新的文件，或将此文件当作备份继续使用：`thresher workspace take-over`。</translation>
    </message>
    <message>
        <source>Waiting for an agent with {kind} slots, to which this experiment keeps.</source>
        <translation>正在等待具有 {kind} 槽位的代理程序，此实验只使用这类槽位。</translation>
    </message>
    <message>
        <source>Its export has replaced secrets by SECRET_REMOVED in these files: {paths}.</source>
        <translation>其导出已将以下文件中的机密替换为 SECRET_REMOVED：{paths}。</translation>
    </message>
    <message>
        <source>The end of the run&apos;s journal is missing, as after a power cut.</source>
        <translation>该运行的日志记录缺少结尾，如同断电之后。</translation>
    </message>
    <message>
        <source>Driver {version}, with {gpus}.</source>
        <translation>驱动程序 {version}，配有 {gpus}。</translation>
    </message>
    <message>
        <source>This workspace may be a copy, so it can only be read. To work with it as the original, take over: `thresher workspace take-over`.</source>
        <translation>此工作区可能是副本，因此只能读取。若要将它作为原工作区使用，请接管：`thresher workspace take-over`。</translation>
    </message>
    <message>
        <source>It is paused because this copy of the workspace has taken over. Resume it once all of its servers have connected.</source>
        <translation>由于此工作区副本已接管，实验已暂停。请在其所有服务器连接后继续。</translation>
    </message>
    <message>
        <source>This workspace is a copy. It shows what was stored when it was made.</source>
        <translation>此工作区是副本，显示的是复制时已保存的内容。</translation>
    </message>
    <message>
        <source>A newer copy of this workspace has taken over its servers, so this one can only be read. To take them back: `thresher workspace take-over`.</source>
        <translation>此工作区的一个较新副本已接管其服务器，因此它只能读取。若要收回：`thresher workspace take-over`。</translation>
    </message>
    <message>
        <source>{name} rises as the trial trains, but counts as better when it is smaller. If larger is better: thresher experiment set {id} smaller_is_better=false</source>
        <translation>{name} 随训练上升，但当前按越小越好计算。如果越大越好：thresher experiment set {id} smaller_is_better=false</translation>
    </message>
    <message>
        <source>Is a larger {name} better? It rises as the first trials train, and the config does not say. The search goes on with your answer: thresher experiment set {id} smaller_is_better=false (or true)</source>
        <translation>{name} 是越大越好吗？它在最初的试验训练时上升，而配置中没有说明。回答后搜索将继续：thresher experiment set {id} smaller_is_better=false（或 true）</translation>
    </message>
    <message>
        <source>The largest part is the checkpoints of experiment {id}, {size}.</source>
        <translation>占用最多的是实验 {id} 的检查点，共 {size}。</translation>
    </message>
    <message>
        <source>The largest part is the outputs of experiment {id}, {size}. To see them: thresher experiment outputs {id}</source>
        <translation>占用最多的是实验 {id} 的输出，共 {size}。查看：thresher experiment outputs {id}</translation>
    </message>
    <message>
        <source>{cause} {largest}</source>
        <translation>{cause}{largest}</translation>
    </message>
    <message>
        <source>No config could be drafted for {path}. {cause}</source>
        <translation>无法为 {path} 起草配置。{cause}</translation>
    </message>
    <message>
        <source>Filled in {key}: {value}</source>
        <translation>已填入 {key}：{value}</translation>
    </message>
    <message>
        <source>resume_args stays a comment. {flaw} {cause}</source>
        <translation>resume_args 仍保留为注释。{flaw} {cause}</translation>
    </message>
    <message>
        <source>Reading it takes a python3 on the PATH.</source>
        <translation>读取它需要 PATH 中有 python3。</translation>
    </message>
    <message>
        <source>It is no plain file.</source>
        <translation>它不是普通文件。</translation>
    </message>
    <message>
        <source>What the test has filled in could not be written to {path}. {cause}</source>
        <translation>测试填入的内容无法写入 {path}。{cause}</translation>
    </message>
    <message>
        <source>The script failed when the test resumed it with this.</source>
        <translation>测试用它恢复脚本时，脚本失败了。</translation>
    </message>
    <message>
        <source>The script started over when the test resumed it with this.</source>
        <translation>测试用它恢复脚本时，脚本从头开始了。</translation>
    </message>
    <message>
        <source>The test did not see the script go on from a checkpoint with this.</source>
        <translation>测试没有看到脚本借助它从检查点继续。</translation>
    </message>
    <message>
        <source>The script saved no model during its test. What it saves later is kept among its outputs.</source>
        <translation>脚本在测试期间没有保存模型。它之后保存的内容会留在其输出中。</translation>
    </message>
    <message>
        <source>It was asked to save and exit, because Thresher is shutting down.</source>
        <translation>由于 Thresher 正在关闭，已要求它保存并退出。</translation>
    </message>
    <message>
        <source>Its script cannot resume. After a pause, running trials go on until preemption_timeout; any that have not ended by then start over.</source>
        <translation>它的脚本无法续训。暂停后，正在运行的试验会继续到 preemption_timeout；届时仍未结束的将从头开始。</translation>
    </message>
    <message>
        <source>Experiment {id} is in the trash. To bring it back: thresher experiment restore {id}. To free its room: thresher experiment delete {id} --now</source>
        <translation>实验 {id} 在回收站中。还原：thresher experiment restore {id}。释放其空间：thresher experiment delete {id} --now</translation>
    </message>
    <message>
        <source>Experiment {id} is not in the trash.</source>
        <translation>实验 {id} 不在回收站中。</translation>
    </message>
    <message>
        <source>This change has deleted checkpoints: {count}, with {size}. By trial and step: {names}.</source>
        <translation>此更改删除了 {count} 个检查点，共 {size}。按试验和步数：{names}。</translation>
    </message>
    <message>
        <source>Its disk has {free} free, and a run&apos;s checkpoint and outputs take {size}.</source>
        <translation>其磁盘剩余 {free}，而一次运行的检查点和输出需要 {size}。</translation>
    </message>
    <message>
        <source>Its checkpoints and outputs take {used}, and storage_budget_gb allows {budget}. Delete some, or raise that.</source>
        <translation>其检查点和输出占用 {used}，而 storage_budget_gb 允许 {budget}。请删除一些，或提高该值。</translation>
    </message>
    <message>
        <source>The move to {address} was cut off. Run the same command again to finish it.
{cause}</source>
        <translation>迁移到 {address} 的过程被中断。请再次运行同一命令以完成迁移。
{cause}</translation>
    </message>
    <message>
        <source>Highest {metric}: {value}.</source>
        <translation>{metric} 最高：{value}。</translation>
    </message>
    <message>
        <source>Lowest {metric}: {value}.</source>
        <translation>{metric} 最低：{value}。</translation>
    </message>
    <message>
        <source>Trial {trial} has not ended, and would resume with these outputs. With --force it goes on without them.</source>
        <translation>试验 {trial} 尚未结束，继续时会用到这些输出。使用 --force 后它将在没有这些输出的情况下继续。</translation>
    </message>
    <message>
        <source>Trial {trial} has resumed without the files of its earlier runs, which stay among its outputs. {cause}</source>
        <translation>试验 {trial} 已继续，但没有带上先前运行的文件；这些文件仍保留在其输出中。{cause}</translation>
    </message>
    <message>
        <source>Trial {trial} has written more than the {limit} that output_limit_mb allows. Files left out: {count}. The largest: {names}.</source>
        <translation>试验 {trial} 写出的内容超过了 output_limit_mb 允许的 {limit}。未保留的文件：{count} 个。最大的：{names}。</translation>
    </message>
    <message>
        <source>Trial {trial} has written {count} files, and only the largest {limit} can be listed and fetched. All lie on its server, in {path}.</source>
        <translation>试验 {trial} 写出了 {count} 个文件，只有最大的 {limit} 个可以列出和获取。全部文件都在其服务器的 {path} 中。</translation>
    </message>
    <message>
        <source>Trial {trial} has no output called {path}. {hint}</source>
        <translation>试验 {trial} 没有名为 {path} 的输出。{hint}</translation>
    </message>
    <message>
        <source>The file {path} of trial {trial} could not be kept: {cause}.</source>
        <translation>无法保留试验 {trial} 的文件 {path}：{cause}。</translation>
    </message>
    <message>
        <source>It has changed since it was written: its checksum is wrong. Only a backup can be used all the same, with --ignore-checksum.</source>
        <translation>文件在写入后发生了变化：校验和不符。只有备份可以通过 --ignore-checksum 强行使用。</translation>
    </message>
    <message>
        <source>{path} lies inside the workspace. Write it somewhere else.</source>
        <translation>{path} 位于工作区内。请写到其他位置。</translation>
    </message>
    <message>
        <source>{path} must be the name of a file, in a folder that exists.</source>
        <translation>{path} 必须是已有文件夹中的文件名。</translation>
    </message>
    <message>
        <source>checkpoint_pattern {pattern} matched nothing in trial {trial}. It wrote {names}, which are kept as its outputs.</source>
        <translation>checkpoint_pattern {pattern} 在试验 {trial} 中没有匹配到任何文件。它写出了 {names}，这些已作为其输出保留。</translation>
    </message>
    <message>
        <source>checkpoint_pattern {pattern} matched nothing in trial {trial}, which wrote no file in its own folders.</source>
        <translation>checkpoint_pattern {pattern} 在试验 {trial} 中没有匹配到任何文件，该试验没有在自己的文件夹中写出文件。</translation>
    </message>
    <message>
        <source>Trial {trial} has no checkpoint: {name} matches checkpoint_pattern {pattern}, but was overwritten before it could be stored. Its last version is kept among the outputs.</source>
        <translation>试验 {trial} 没有检查点：{name} 与 checkpoint_pattern {pattern} 匹配，但在存储之前已被覆盖。其最后的版本已作为输出保留。</translation>
    </message>
    <message>
        <source>The plan by which {agent} works alone was damaged, and so was its spare. The server has started nothing since, and its runs were taken from their journals. Have its disk checked.</source>
        <translation>{agent} 独立工作所依据的计划已损坏，其备用副本也已损坏。此后该服务器没有启动任何运行，已有的运行已从各自的运行记录中取回。请检查它的磁盘。</translation>
    </message>
    <message>
        <source>The plan by which {agent} works alone was damaged, and has been mended from its spare. Nothing is lost. Have its disk checked.</source>
        <translation>{agent} 独立工作所依据的计划曾损坏，已从备用副本修复，没有任何丢失。请检查它的磁盘。</translation>
    </message>
    <message>
        <source>You are &apos;{name}&apos; yourself, and that key would own your experiments. Choose another name, or add --admin.</source>
        <translation>您自己就是“{name}”，该密钥将拥有您的实验。请换一个名字，或加上 --admin。</translation>
    </message>
    <message>
        <source>The trials start over with the answer, and {agents} may still be running some of them. Answer once that server is back, or has been removed.</source>
        <translation>回答后试验会从头开始，而 {agents} 可能仍在运行其中一些。请在该服务器恢复或被移除后再回答。</translation>
    </message>
    <message>
        <source>{command}</source>
        <translation>{command}</translation>
    </message>
    <message>
        <source>The script does not say how far it is, and gave {results} results for {name} where max_length is {length}. How much of max_length lies between two results? Any number may be given.</source>
        <translation>脚本没有说明自己的进度，在 max_length 为 {length} 时给出了 {results} 个 {name} 结果。两个结果之间相隔多少 max_length 的单位？可以给出任意数。</translation>
    </message>
    <message>
        <source>The script does not say how far it is, and gave {results} or more results for {name} where max_length is {length}. How much of max_length lies between two results? Any number may be given.</source>
        <translation>脚本没有说明自己的进度，在 max_length 为 {length} 时给出了至少 {results} 个 {name} 结果。两个结果之间相隔多少 max_length 的单位？可以给出任意数。</translation>
    </message>
    <message>
        <source>metrics.result_every needs a number above 0.</source>
        <translation>metrics.result_every 需要一个大于 0 的数。</translation>
    </message>
    <message>
        <source>{name} is none of the choices: {names}.</source>
        <translation>{name} 不在可选项之中：{names}。</translation>
    </message>
    <message>
        <source>{key} can be set only as the answer to a question, and the experiment does not ask for it. To change it, fork the experiment.</source>
        <translation>{key} 只能作为对问题的回答来设置，而该实验没有询问它。要更改它，请派生该实验。</translation>
    </message>
    <message>
        <source>Several quantities fit {name}: {names}. Which is the objective?</source>
        <translation>有多个量符合 {name}：{names}。哪一个是目标？</translation>
    </message>
    <message>
        <source>{question} The search goes on with your answer:
{commands}</source>
        <translation>{question} 回答后搜索将继续：
{commands}</translation>
    </message>
    <message>
        <source>It has no score, since it did not report the chosen objective &apos;{name}&apos;. All of its checkpoints are kept.</source>
        <translation>它未报告所选的目标“{name}”，因此没有得分。其所有检查点均已保留。</translation>
    </message>
    <message>
        <source>Restoring takes over {agents}: their present master loses them, and runs that the backup does not know are ended. Add --force to do so. To only test the backup, use `thresher workspace check FILE`.</source>
        <translation>恢复会接管 {agents}：当前的主控将失去这些服务器，备份中没有的运行会被终止。如要继续，请加上 --force。如果只想检验备份，请使用 `thresher workspace check FILE`。</translation>
    </message>
    <message>
        <source>{count} trials, such as trial {trial}, had run further than the backup knows. Their checkpoints are back, but their later metrics and logs are missing.</source>
        <translation>有 {count} 个试验（如试验 {trial}）的进度超出了备份的记录。它们的检查点已找回，但之后的指标和日志已丢失。</translation>
    </message>
    <message>
        <source>Experiment {id} is newer than the backup, and is missing. Its runs on {agent} were ended.</source>
        <translation>实验 {id} 比备份新，已丢失。它在 {agent} 上的运行已被结束。</translation>
    </message>
    <message>
        <source>The run was called off before it started. {cause}</source>
        <translation>运行在开始前已被取消。{cause}</translation>
    </message>
    <message>
        <source>The entrypoint {program} cannot be run: {cause}.</source>
        <translation>无法运行入口点 {program}：{cause}。</translation>
    </message>
    <message>
        <source>It could not start on {agent}. {cause} {hint}</source>
        <translation>无法在 {agent} 上启动。{cause} {hint}</translation>
    </message>
    <message>
        <source>The run was going when its folder was copied, and stayed with the original.</source>
        <translation>复制其文件夹时该运行正在进行，它留在了原处。</translation>
    </message>
    <message>
        <source>The record of this run in the workspace&apos;s database is damaged.</source>
        <translation>工作区数据库中此次运行的记录已损坏。</translation>
    </message>
    <message>
        <source>The run ended because nothing more could be written. {cause}</source>
        <translation>运行因无法继续写入而结束。{cause}</translation>
    </message>
    <message>
        <source>The script exited with status {status}. {output}</source>
        <translation>脚本已退出，状态码为 {status}。{output}</translation>
    </message>
    <message>
        <source>The script exited with status 0.</source>
        <translation>脚本已退出，状态码为 0。</translation>
    </message>
    <message>
        <source>The run&apos;s folder was moved, and the run still used its old path.</source>
        <translation>该运行的文件夹已被移动，而运行仍在使用旧路径。</translation>
    </message>
    <message>
        <source>It resumes from checkpoint {uuid}, of step {steps}.</source>
        <translation>从第 {steps} 步的检查点 {uuid} 恢复。</translation>
    </message>
    <message>
        <source>How the run ended is not known, because the end of its journal is damaged.</source>
        <translation>由于运行记录的末尾已损坏，无法得知这次运行是如何结束的。</translation>
    </message>
    <message>
        <source>The job was to have GPUs, but the driver on {host} shows none that were granted to it. {cause}</source>
        <translation>该作业应有 GPU，但 {host} 上的驱动程序未显示任何分配给它的 GPU。{cause}</translation>
    </message>
    <message>
        <source>Docker&apos;s daemon may not reach {path}, as on NFS with root_squash. Put the data and the server&apos;s data_folder on a local disk, or use Apptainer.</source>
        <translation>Docker 守护进程无权访问 {path}，例如位于启用了 root_squash 的 NFS 上。请把数据和服务器的 data_folder 放到本地磁盘，或改用 Apptainer。</translation>
    </message>
    <message>
        <source>Docker&apos;s daemon may not look into {path}, as on NFS with root_squash. Put the server&apos;s data_folder on a local disk, or use Apptainer. If the image may see all of that folder, name it in bind_mounts.</source>
        <translation>Docker 守护进程无权查看 {path}，例如在启用 root_squash 的 NFS 上。请将服务器的 data_folder 放在本地磁盘上，或使用 Apptainer。如果允许镜像看到整个文件夹，请在 bind_mounts 中列出它。</translation>
    </message>
    <message>
        <source>Docker&apos;s daemon may not look into {path}, so the container gets all of that folder. With data_folder on a local disk, it gets only what it needs.</source>
        <translation>Docker 守护进程无权查看 {path}，因此容器会得到整个文件夹。若 data_folder 位于本地磁盘，容器只会得到所需的部分。</translation>
    </message>
    <message>
        <source>Its GPUs cannot be used. {cause} Trials start once that is mended. To use its CPUs instead, set cpu_slots.</source>
        <translation>它的 GPU 无法使用。{cause} 修复后试验即会开始。若要改用它的 CPU，请设置 cpu_slots。</translation>
    </message>
    <message>
        <source>The NVIDIA driver finds no GPU, although one is plugged in.</source>
        <translation>虽然装有 GPU，NVIDIA 驱动却找不到。</translation>
    </message>
    <message>
        <source>The NVIDIA driver shows none that the agent&apos;s CUDA_VISIBLE_DEVICES allows.</source>
        <translation>NVIDIA 驱动未显示代理的 CUDA_VISIBLE_DEVICES 所允许的任何 GPU。</translation>
    </message>
    <message>
        <source>The NVIDIA driver has just been updated.</source>
        <translation>NVIDIA 驱动刚刚更新。</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not answer.</source>
        <translation>NVIDIA 驱动没有响应。</translation>
    </message>
    <message>
        <source>GPU {index} is in exclusive mode, and so takes one trial at a time.</source>
        <translation>GPU {index} 处于独占模式，因此一次只能运行一个试验。</translation>
    </message>
    <message>
        <source>GPU {index} is in MIG mode, and has no instance that can be used.</source>
        <translation>GPU {index} 处于 MIG 模式，但没有可用的实例。</translation>
    </message>
    <message>
        <source>The compute mode of GPU {index} prohibits its use.</source>
        <translation>GPU {index} 的计算模式禁止使用它。</translation>
    </message>
    <message>
        <source>GPU {index} is used by trial {trial}, which was not given it.</source>
        <translation>GPU {index} 正被试验 {trial} 使用，但它并未分配给该试验。</translation>
    </message>
    <message>
        <source>The driver does not tell who uses GPU {index}: {cause}.</source>
        <translation>驱动无法告知谁在使用 GPU {index}：{cause}。</translation>
    </message>
    <message>
        <source>The run was given up, because {agent} was removed.</source>
        <translation>运行已被放弃，因为 {agent} 已被移除。</translation>
    </message>
    <message>
        <source>{agent} no longer has the run.</source>
        <translation>{agent} 上已没有该运行。</translation>
    </message>
    <message>
        <source>The run was ended by Thresher.</source>
        <translation>运行已被 Thresher 终止。</translation>
    </message>
    <message>
        <source>The script refused its hyperparameters as invalid.</source>
        <translation>脚本将其超参数判为无效而拒绝。</translation>
    </message>
    <message>
        <source>The kernel killed it, because the machine had no memory left.</source>
        <translation>因机器内存耗尽，它被内核强制终止。</translation>
    </message>
    <message>
        <source>Its last line: {line}</source>
        <translation>最后一行输出：{line}</translation>
    </message>
    <message>
        <source>The link {path} leads to {target}, which does not exist there.</source>
        <translation>链接 {path} 指向 {target}，但该服务器上不存在此路径。</translation>
    </message>
    <message>
        <source>{agent} was out of reach, and has used its slots itself.</source>
        <translation>{agent} 此前无法连接，已自行使用其槽位。</translation>
    </message>
    <message>
        <source>The script ran out of memory. {evidence}</source>
        <translation>脚本内存不足。{evidence}</translation>
    </message>
    <message>
        <source>The script was ended by signal {signal} ({name}). {output}</source>
        <translation>脚本被信号 {signal}（{name}）终止。{output}</translation>
    </message>
    <message>
        <source>The run was ended because it had stalled: it reported no new step for {seconds} s.</source>
        <translation>运行因停滞而被终止：它已有 {seconds} 秒未报告新的步数。</translation>
    </message>
    <message>
        <source>Run {run} starts on {agent}. {from}</source>
        <translation>运行 {run} 在 {agent} 上开始。{from}</translation>
    </message>
    <message>
        <source>Run {run} starts on {agent}, while the master is away. {from}</source>
        <translation>运行 {run} 在主控离开期间于 {agent} 上启动。{from}</translation>
    </message>
    <message>
        <source>The run was ended because it used GPU {index}, which is not its own. {cause}</source>
        <translation>该运行使用了不属于它的 GPU {index}，因此被终止。{cause}</translation>
    </message>
    <message>
        <source>The run was lost with its supervisor, through no fault of the script. {cause}</source>
        <translation>运行随其监管进程一同丢失，并非脚本的问题。{cause}</translation>
    </message>
    <message>
        <source>The run&apos;s supervisor was told to stop, as when a machine shuts down.</source>
        <translation>运行的监管进程收到了停止指令，例如机器关机时。</translation>
    </message>
    <message>
        <source>{cause} It held the variables that the experiment was submitted with. Submit the experiment again, or remove the file to go on with the master&apos;s variables.</source>
        <translation>{cause} 该文件保存着提交实验时的变量。请重新提交实验，或删除该文件以使用主控的变量继续。</translation>
    </message>
    <message>
        <source>The script has done all that it was asked to, and exited.</source>
        <translation>脚本已完成全部任务并退出。</translation>
    </message>
    <message>
        <source>The script says: {text}</source>
        <translation>脚本提示：{text}</translation>
    </message>
    <message>
        <source>The script has asked to delete the checkpoint {uuid}.</source>
        <translation>脚本请求删除检查点 {uuid}。</translation>
    </message>
    <message>
        <source>Its metadata is now {json}</source>
        <translation>它的元数据现在是 {json}</translation>
    </message>
    <message>
        <source>The objective is the value of a single batch, so trials are ranked by its recent mean. searcher.score changes that.</source>
        <translation>目标是单个批次的值，因此试验按其最近的均值排名。可用 searcher.score 更改。</translation>
    </message>
    <message>
        <source>The checkpoint {uuid} has been stored again, with the files that were saved after it.</source>
        <translation>检查点 {uuid} 已连同其后保存的文件重新存储。</translation>
    </message>
    <message>
        <source>Waiting for the other seeds of its setting to reach the rung.</source>
        <translation>正在等待同组取值的其他种子到达该层级。</translation>
    </message>
    <message>
        <source>Passed rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>通过层级 {rung}（长度 {length}），排名 {rank}/{of}；晋级线 {cutoff}。</translation>
    </message>
    <message>
        <source>It trains on, since the length was raised.</source>
        <translation>长度已提高，因此继续训练。</translation>
    </message>
    <message>
        <source>Stopped at rung {rung} (length {length}) in place {rank} of {of}: too few trials reached the rung for one to be promoted.</source>
        <translation>止步于层级 {rung}（长度 {length}），排名 {rank}/{of}：到达该层级的试验太少，无法产生晋级名额。</translation>
    </message>
    <message>
        <source>Dropped, since every setting of the narrowed space is taken.</source>
        <translation>缩小后的空间中所有取值均已使用，因此已丢弃。</translation>
    </message>
    <message>
        <source>Stopped at rung {rung} (length {length}): its result is {value}, which ranks last.</source>
        <translation>止步于层级 {rung}（长度 {length}）：其结果为 {value}，排名最末。</translation>
    </message>
    <message>
        <source>{decision} Decided on {agent}, while the master was away.</source>
        <translation>{decision} 此决定由 {agent} 在主控离开期间作出。</translation>
    </message>
    <message>
        <source>Promoted from rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>从层级 {rung}（长度 {length}）晋级，排名 {rank}/{of}；晋级线 {cutoff}。</translation>
    </message>
    <message>
        <source>Revived by the user, so no rung cuts it.</source>
        <translation>已由用户恢复，因此不会被任何层级淘汰。</translation>
    </message>
    <message>
        <source>Stopped at rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>止步于层级 {rung}（长度 {length}），排名 {rank}/{of}；晋级线 {cutoff}。</translation>
    </message>
    <message>
        <source>Waiting at rung {rung} (length {length}) in place {rank} of {of}, for more results to compare with.</source>
        <translation>在层级 {rung}（长度 {length}）等待更多可供比较的结果，排名 {rank}/{of}。</translation>
    </message>
    <message>
        <source>Waiting at rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>在层级 {rung}（长度 {length}）等待，排名 {rank}/{of}；晋级线 {cutoff}。</translation>
    </message>
    <message>
        <source>&apos;{name}&apos; is neither a GPU&apos;s number nor its UUID. Write them with commas, as in gpus=0,1,3.</source>
        <translation>“{name}”既不是 GPU 编号，也不是其 UUID。请用逗号分隔，如 gpus=0,1,3。</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not of the form key=value. To remove a setting, give key= alone.</source>
        <translation>“{text}”不符合 key=value 的格式。要移除某项设置，只写 key= 即可。</translation>
    </message>
    <message>
        <source>data_folder is for servers that were added over ssh. {agent} keeps its data where it was started.</source>
        <translation>data_folder 仅适用于通过 ssh 添加的服务器。{agent} 的数据保存在其启动位置。</translation>
    </message>
    <message>
        <source>{agent} is not reached through ssh, so no shell can be opened there.</source>
        <translation>{agent} 不是通过 ssh 连接的，因此无法在那里打开 shell。</translation>
    </message>
    <message>
        <source>Name a server, or with --trial a trial that has run.</source>
        <translation>请指定一台服务器，或用 --trial 指定一个运行过的试验。</translation>
    </message>
    <message>
        <source>It was not started. {cause}</source>
        <translation>未能启动。{cause}</translation>
    </message>
    <message>
        <source>The code could not be packed: {cause}</source>
        <translation>无法打包代码：{cause}</translation>
    </message>
    <message>
        <source>The code could not be unpacked on the agent: {cause}</source>
        <translation>无法在代理程序上解包代码：{cause}</translation>
    </message>
    <message>
        <source>{path} is missing or has changed, so the agent makes its copy of the code anew.</source>
        <translation>{path} 缺失或已被更改，因此代理程序将重新生成其代码副本。</translation>
    </message>
    <message>
        <source>The code arrived damaged on the agent.</source>
        <translation>代码传到代理程序时已损坏。</translation>
    </message>
    <message>
        <source>{path} is both the code&apos;s folder and the workspace. Give the workspace a folder of its own.</source>
        <translation>{path} 既是代码文件夹又是工作区。请为工作区使用单独的文件夹。</translation>
    </message>
    <message>
        <source>The code&apos;s folder {path} does not exist.</source>
        <translation>代码文件夹 {path} 不存在。</translation>
    </message>
    <message>
        <source>{path} is left out of the code, because it is not a readable file or folder.</source>
        <translation>{path} 未包含在代码中，因为它不是可读的文件或文件夹。</translation>
    </message>
    <message>
        <source>Private keys are left out of the code: {paths}. If a trial needs one, add a line such as !{first} to .detignore.</source>
        <translation>私钥未包含在代码中：{paths}。如果试验需要其中某个，请在 .detignore 中添加一行，例如 !{first}。</translation>
    </message>
    <message>
        <source>The checkpoint that it takes from experiment {id}, {uuid}, has no score, and so may not hold the best weights. Thresher can tell the best only of saves that are kept apart: see docs/plain-saves.md.</source>
        <translation>从实验 {id} 取用的检查点 {uuid} 没有得分，因此未必是最佳权重。只有分别保存的检查点，Thresher 才能判断哪个最佳：见 docs/plain-saves.md。</translation>
    </message>
    <message>
        <source>It waits for experiment {id} to complete. `thresher experiment show {id}` says how that stands.</source>
        <translation>正在等待实验 {id} 完成。可用 `thresher experiment show {id}` 查看其状态。</translation>
    </message>
    <message>
        <source>There is no placeholder {name}. The experiment before gives after.checkpoint and after.outputs.</source>
        <translation>没有占位符 {name}。前一个实验提供的是 after.checkpoint 和 after.outputs。</translation>
    </message>
    <message>
        <source>An entrypoint names a module, and not its file: write {name}.</source>
        <translation>entrypoint 应写模块名而不是文件名：请写 {name}。</translation>
    </message>
    <message>
        <source>These act together: {names}. The best value of one depends on another, and their curves show only the average.</source>
        <translation>这些超参数共同起作用：{names}。其中一个的最佳值取决于另一个，曲线仅显示平均情况。</translation>
    </message>
    <message>
        <source>Your own command goes after two hyphens, as in: {command} -- python3 train.py --lr 0.1</source>
        <translation>你自己的命令应写在两个连字符之后，例如：{command} -- python3 train.py --lr 0.1</translation>
    </message>
    <message>
        <source>{cause} With environment.requirements: auto in the config, each server builds the project&apos;s packages.</source>
        <translation>{cause} 在配置中加入 environment.requirements: auto，各服务器便会构建项目所需的软件包。</translation>
    </message>
    <message>
        <source>The code in {path} is {size}, and the limit is {limit}. The largest parts are {largest}. List what trials do not need in .detignore or .gitignore.</source>
        <translation>{path} 中的代码大小为 {size}，而上限为 {limit}。最大的几部分是 {largest}。请将试验不需要的内容列入 .detignore 或 .gitignore。</translation>
    </message>
    <message>
        <source>The stored code could not be read: {cause}</source>
        <translation>无法读取已存储的代码：{cause}</translation>
    </message>
    <message>
        <source>Each trial draws {name} at random by itself, since the search cannot take it. {cause}</source>
        <translation>由于搜索无法接纳 {name}，每个试验将自行随机抽取它。{cause}</translation>
    </message>
    <message>
        <source>At most {limit} hyperparameters are added.</source>
        <translation>最多添加 {limit} 个超参数。</translation>
    </message>
    <message>
        <source>&apos;{host}&apos; is not a name for ssh. Give what you type after `ssh`, such as gpu-a or me@gpu-a.lab; ports and other options go in ~/.ssh/config.</source>
        <translation>“{host}”不是有效的 ssh 名称。请填写您在 `ssh` 后输入的内容，例如 gpu-a 或 me@gpu-a.lab；端口等其他选项请写在 ~/.ssh/config 中。</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Copying the agent: {percent}%</source>
        <translation>正在复制代理程序：{percent}%</translation>
    </message>
    <message>
        <source>A question of ssh&apos;s was not answered, so the login was given up.</source>
        <translation>ssh 的提问未得到回答，因此已放弃登录。</translation>
    </message>
    <message>
        <source>ssh could not log in: {cause} See that `ssh {host}` works in a terminal.</source>
        <translation>ssh 无法登录：{cause} 请确认 `ssh {host}` 在终端中可以正常使用。</translation>
    </message>
    <message>
        <source>{cause} See that `ssh {host}` works in a terminal.</source>
        <translation>{cause} 请确认 `ssh {host}` 在终端中可以正常使用。</translation>
    </message>
    <message>
        <source>ssh does not trust the key of {host}. Run `ssh {host}` in a terminal to see why. {cause}</source>
        <translation>ssh 不信任 {host} 的密钥。请在终端中运行 `ssh {host}` 查看原因。{cause}</translation>
    </message>
    <message>
        <source>There is no ssh on the PATH. Install OpenSSH&apos;s client.</source>
        <translation>PATH 中没有 ssh。请安装 OpenSSH 客户端。</translation>
    </message>
    <message>
        <source>{host} does not answer. See that `ssh {host}` works in a terminal.</source>
        <translation>{host} 没有响应。请确认 `ssh {host}` 在终端中可以正常使用。</translation>
    </message>
    <message>
        <source>Starting the agent…</source>
        <translation>正在启动代理程序…</translation>
    </message>
    <message>
        <source>The agent cannot run on {host}. It needs Linux with glibc 2.28 or later on this machine&apos;s kind of processor, and a data_folder in which programs may run. {cause}</source>
        <translation>代理程序无法在 {host} 上运行。它需要带有 glibc 2.28 或更高版本的 Linux、与本机相同的处理器架构，以及允许运行程序的 data_folder。{cause}</translation>
    </message>
    <message>
        <source>The agent could not be copied to {host}. Make room, or choose another folder with the setting data_folder. {cause}</source>
        <translation>无法将代理程序复制到 {host}。请腾出空间，或通过 data_folder 设置另选文件夹。{cause}</translation>
    </message>
    <message>
        <source>{path} is empty, cut short or damaged.</source>
        <translation>{path} 为空、被截断或已损坏。</translation>
    </message>
    <message>
        <source>{key} must be from 1 to 100.</source>
        <translation>{key} 必须在 1 到 100 之间。</translation>
    </message>
    <message>
        <source>Trial {id} has nothing left to train. Only one that was cut, was stopped or has failed can be revived.</source>
        <translation>试验 {id} 已无需训练。只有被淘汰、被停止或失败的试验才能恢复。</translation>
    </message>
    <message>
        <source>The points of a grid cannot change. Add single trials, or fork the experiment.</source>
        <translation>网格的点无法更改。请添加单个试验，或派生该实验。</translation>
    </message>
    <message>
        <source>Experiment {id} has no result yet.</source>
        <translation>实验 {id} 还没有结果。</translation>
    </message>
    <message>
        <source>{name} needs a number, not &apos;{value}&apos;.</source>
        <translation>{name} 需要数字，而不是“{value}”。</translation>
    </message>
    <message>
        <source>Experiment {id} has nothing left to do. Raise max_trials or the length.</source>
        <translation>实验 {id} 已无事可做。请提高 max_trials 或长度。</translation>
    </message>
    <message>
        <source>Experiment {id} has no failed trial.</source>
        <translation>实验 {id} 没有失败的试验。</translation>
    </message>
    <message>
        <source>Experiment {id} has nothing left to do but its failed trials. `experiment continue` runs those again with --retry-failed, and takes a mended script with --new-code.</source>
        <translation>实验 {id} 除失败的试验外已无事可做。`experiment continue` 加 --retry-failed 可重跑它们，加 --new-code 可采用修正后的脚本。</translation>
    </message>
    <message>
        <source>{key} is {value}, and can only be raised. To end the search sooner, give it a budget or cancel it.</source>
        <translation>{key} 当前为 {value}，只能提高。若要提前结束搜索，请设置预算或将其取消。</translation>
    </message>
    <message>
        <source>The length can be raised only in the unit that it was given in, and only if one was given.</source>
        <translation>只有已指定长度时才能提高长度，且单位必须与原来相同。</translation>
    </message>
    <message>
        <source>{cause} Raise or remove that limit to go on.</source>
        <translation>{cause} 请提高或移除该限制后再继续。</translation>
    </message>
    <message>
        <source>Experiment {id} is stopping. Try again once it has ended.</source>
        <translation>实验 {id} 正在停止，请在其结束后重试。</translation>
    </message>
    <message>
        <source>Trial {id} is still ending, or is with a server that cannot be reached. Try again later.</source>
        <translation>试验 {id} 仍在结束中，或位于无法连接的服务器上。请稍后重试。</translation>
    </message>
    <message>
        <source>Experiment {id} has no revision {revision}.</source>
        <translation>实验 {id} 没有修订版 {revision}。</translation>
    </message>
    <message>
        <source>{cause} The master waits until there is room, and then goes on. Deleting experiments, checkpoints or outputs makes room. Nothing is lost: the servers keep what they have, and carry their searches on.</source>
        <translation>{cause} 主控会等到有空间后再继续。删除实验、检查点或输出可以腾出空间。不会丢失任何内容：服务器会保留已有数据，并继续其搜索。</translation>
    </message>
    <message>
        <source>The workspace&apos;s database {path} is damaged: {cause}. `thresher workspace check` tells where. `thresher workspace restore BACKUP --force` puts a backup in its place, and keeps this file.</source>
        <translation>工作区的数据库 {path} 已损坏：{cause}。`thresher workspace check` 可指出损坏位置。`thresher workspace restore BACKUP --force` 会用备份替换它，并保留此文件。</translation>
    </message>
    <message>
        <source>A block of metrics in the workspace is damaged.</source>
        <translation>工作区中有一个指标数据块已损坏。</translation>
    </message>
    <message>
        <source>The workspace&apos;s database {path} failed: {cause}.</source>
        <translation>工作区数据库 {path} 出错：{cause}。</translation>
    </message>
    <message>
        <source>The workspace has been used, but its database {path} is missing or empty. Put the file back, or run `thresher workspace restore BACKUP`. To begin afresh, rename the workspace&apos;s folder, which still holds this machine&apos;s checkpoints.</source>
        <translation>该工作区曾被使用，但其数据库 {path} 已丢失或为空。请放回该文件，或运行 `thresher workspace restore BACKUP`。若要重新开始，请重命名工作区的文件夹，其中仍保存着本机的检查点。</translation>
    </message>
    <message>
        <source>Trial {trial} lacks {count} points of {name}, from step {first} to {last}: their block in the workspace is damaged. An earlier backup may have them.</source>
        <translation>试验 {trial} 缺少 {name} 的 {count} 个数据点（第 {first} 步至第 {last} 步）：它们在工作区中的数据块已损坏。较早的备份中可能还有这些数据点。</translation>
    </message>
    <message>
        <source>The workspace has format {found}, from a newer Thresher; this one knows up to {known}. It was left untouched.</source>
        <translation>工作区的格式为 {found}，来自较新的 Thresher；当前版本最高支持 {known}。工作区未作任何改动。</translation>
    </message>
    <message>
        <source>The workspace&apos;s database {path} cannot be written: {cause}.</source>
        <translation>无法写入工作区的数据库 {path}：{cause}。</translation>
    </message>
    <message>
        <source>accelerate has probably replaced CUDA_VISIBLE_DEVICES: start it with `--gpu_ids all`.</source>
        <translation>可能是 accelerate 替换了 CUDA_VISIBLE_DEVICES：请用 `--gpu_ids all` 启动它。</translation>
    </message>
    <message>
        <source>deepspeed has probably replaced CUDA_VISIBLE_DEVICES: start it without --num_gpus, --include and --exclude.</source>
        <translation>可能是 deepspeed 替换了 CUDA_VISIBLE_DEVICES：启动时请不要带 --num_gpus、--include 和 --exclude。</translation>
    </message>
    <message>
        <source>The script or its command probably sets CUDA_VISIBLE_DEVICES, as options such as `--device 0` do. Leave that out: the trial&apos;s first GPU is always cuda:0.</source>
        <translation>可能是脚本或其命令设置了 CUDA_VISIBLE_DEVICES，例如 `--device 0` 这类选项。请去掉它：试验的第一个 GPU 始终是 cuda:0。</translation>
    </message>
    <message>
        <source>A sweep&apos;s command is a list, with one argument in each item.</source>
        <translation>sweep 的 command 应为列表，每项一个参数。</translation>
    </message>
    <message>
        <source>{key} must be a map. A sweep&apos;s parameter has a value, a list of values, or a min and a max.</source>
        <translation>{key} 必须是映射。sweep 的参数应有 value、values 列表，或 min 和 max。</translation>
    </message>
    <message>
        <source>The ends of {name} are natural logarithms, so {key} runs from {low} to {high}. For the values themselves, write {name}_values.</source>
        <translation>{name} 的端点是自然对数，因此 {key} 的范围是 {low} 到 {high}。若指数值本身，请写 {name}_values。</translation>
    </message>
    <message>
        <source>Hyperband needs min_iter, or max_iter with s.</source>
        <translation>Hyperband 需要 min_iter，或 max_iter 加 s。</translation>
    </message>
    <message>
        <source>The sweep names no script. Add one, as in program: train.py.</source>
        <translation>该 sweep 未指定脚本。请添加，例如 program: train.py。</translation>
    </message>
    <message>
        <source>{key} cannot be called type, since that word makes a group into a range. Give it another name, or move it to the top level.</source>
        <translation>{key} 不能命名为 type，因为这个词会把分组变成范围。请改名，或把它移到顶层。</translation>
    </message>
    <message>
        <source>The sweep has no run_cap, so it ends after {count} trials, unless --set searcher.max_trials=N says otherwise.</source>
        <translation>该 sweep 没有 run_cap，因此在 {count} 次试验后结束，除非用 --set searcher.max_trials=N 另行指定。</translation>
    </message>
    <message>
        <source>{key} must be a number.</source>
        <translation>{key} 必须是数字。</translation>
    </message>
    <message>
        <source>{key} is {name}, which has no grid. Give it values, or use the method random or bayes.</source>
        <translation>{key} 是 {name}，无法构成网格。请给出 values，或改用 random 或 bayes 方法。</translation>
    </message>
    <message>
        <source>The command may have only one macro for the arguments.</source>
        <translation>命令中只能有一个参数宏。</translation>
    </message>
    <message>
        <source>{key} has the distribution &apos;{name}&apos;, which is not one of a sweep&apos;s. docs/wandb.md lists them.</source>
        <translation>{key} 的分布“{name}”不是 sweep 支持的分布。docs/wandb.md 中有完整列表。</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not a macro of a sweep&apos;s. One for the arguments must be an item of its own.</source>
        <translation>“{text}”不是 sweep 的宏。参数宏必须单独成项。</translation>
    </message>
    <message>
        <source>Thresher has nothing for the sweep&apos;s {key}, and goes on without it. {hint}</source>
        <translation>Thresher 不支持该 sweep 的 {key}，将忽略它继续运行。{hint}</translation>
    </message>
    <message>
        <source>Line {line}: &apos;{value}&apos; is no value for the column {name}.</source>
        <translation>第 {line} 行：“{value}”不是列 {name} 的有效值。</translation>
    </message>
    <message>
        <source>{file}: {cause}</source>
        <translation>{file}：{cause}</translation>
    </message>
    <message>
        <source>Only {count} of the workers can be busy, since that is max_concurrent_trials.</source>
        <translation>受 max_concurrent_trials 限制，只有 {count} 个工作进程能同时工作。</translation>
    </message>
    <message>
        <source>The table has no column for the hyperparameter &apos;{name}&apos;. {hint}</source>
        <translation>表中没有超参数“{name}”的列。{hint}</translation>
    </message>
    <message>
        <source>The table has no column of the form {metric}@STEP. Its cells must be separated by commas.</source>
        <translation>表中没有形如 {metric}@STEP 的列。单元格必须以逗号分隔。</translation>
    </message>
    <message>
        <source>The table needs a header and at least one row.</source>
        <translation>表需要表头和至少一行数据。</translation>
    </message>
    <message>
        <source>Line {line} is not UTF-8, so no column can be read. Save the table as CSV in UTF-8.</source>
        <translation>第 {line} 行不是 UTF-8 编码，因此无法读取任何列。请将表格另存为 UTF-8 编码的 CSV。</translation>
    </message>
    <message>
        <source>Line {line}: a quote is never closed.</source>
        <translation>第 {line} 行：引号未闭合。</translation>
    </message>
    <message>
        <source>{count} trials were to train on where their curve ends, and count as failed. Only a search that cuts nothing gives whole curves.</source>
        <translation>有 {count} 个试验需要在曲线结束后继续训练，因此计为失败。只有不淘汰试验的搜索才能给出完整曲线。</translation>
    </message>
    <message>
        <source>The table has the column {name} twice.</source>
        <translation>表中的列 {name} 出现了两次。</translation>
    </message>
    <message>
        <source>The table&apos;s first step is {first}, after the first rung at {rung}. Use fewer rungs.</source>
        <translation>表的第一步是 {first}，晚于第一个层级 {rung}。请减少层级。</translation>
    </message>
    <message>
        <source>A table can have at most {most} columns.</source>
        <translation>一个表最多有 {most} 列。</translation>
    </message>
    <message>
        <source>The table&apos;s last step is {last}, short of the length {length}.</source>
        <translation>表的最后一步是 {last}，未达到长度 {length}。</translation>
    </message>
    <message>
        <source>Line {line} has {count} cells, and the header has {columns}.</source>
        <translation>第 {line} 行有 {count} 个单元格，而表头有 {columns} 个。</translation>
    </message>
    <message>
        <source>There is no column &apos;{name}&apos;. {hint}</source>
        <translation>没有名为 &apos;{name}&apos; 的列。{hint}</translation>
    </message>
    <message>
        <source>There is no tensorboard on the PATH. Install it with pip, or write only the event files, with -o DIR.</source>
        <translation>PATH 中没有 tensorboard。请用 pip 安装，或用 -o DIR 只写出事件文件。</translation>
    </message>
    <message>
        <source>Name an experiment, or trials with --trial.</source>
        <translation>请指定一个实验，或用 --trial 指定试验。</translation>
    </message>
    <message>
        <source>epoch {number}</source>
        <translation>第 {number} 轮</translation>
    </message>
    <message>
        <source>report {number}</source>
        <translation>第 {number} 次报告</translation>
    </message>
    <message>
        <source>step {number}</source>
        <translation>第 {number} 步</translation>
    </message>
    <message>
        <source>It was given its checkpoint through resume_args, but began again with its first result: {line}</source>
        <translation>它通过 resume_args 得到了检查点，却又从第一个结果开始：{line}</translation>
    </message>
    <message>
        <source>The test was canceled.</source>
        <translation>测试已取消。</translation>
    </message>
    <message>
        <source>Without checkpoint_pattern and resume_args it cannot resume. So weak trials are stopped for good, and none is preempted.</source>
        <translation>没有 checkpoint_pattern 和 resume_args 就无法续训。因此较差的试验会被永久停止，且不会被抢占。</translation>
    </message>
    <message>
        <source>It did not exit when asked, and had to be ended. Call core.preempt.should_preempt() in its loop, then save and return.</source>
        <translation>它未按要求退出，只能将其终止。请在循环中调用 core.preempt.should_preempt()，然后保存并返回。</translation>
    </message>
    <message>
        <source>The trial failed. {cause}</source>
        <translation>试验失败。{cause}</translation>
    </message>
    <message>
        <source>It reached its full length before it could be paused, so resuming was not tried.</source>
        <translation>它在暂停前已达到完整长度，因此未测试恢复。</translation>
    </message>
    <message>
        <source>It completed no searcher operation, so ASHA could not cut weak trials. Loop over core.searcher.operations(), or set searcher.time_metric and max_time.</source>
        <translation>它未完成任何搜索器操作，因此 ASHA 将无法淘汰较差的试验。请循环处理 core.searcher.operations()，或设置 searcher.time_metric 和 max_time。</translation>
    </message>
    <message>
        <source>It reported these metrics: {names}.</source>
        <translation>已报告以下指标：{names}。</translation>
    </message>
    <message>
        <source>It saved no checkpoint, so a trial that is paused or fails starts again from nothing.</source>
        <translation>它未保存检查点，因此暂停或失败的试验将从头开始。</translation>
    </message>
    <message>
        <source>No metric that could rank trials was recognised in what the script printed or logged. {hint}</source>
        <translation>在脚本打印或记录的内容中，未识别出可用于为试验排名的指标。{hint}</translation>
    </message>
    <message>
        <source>It did not report the validation metric &apos;{name}&apos;, which the searcher ranks trials by. {hint}</source>
        <translation>它未报告验证指标“{name}”，而搜索器依据该指标为试验排名。{hint}</translation>
    </message>
    <message>
        <source>The script started on {agent}.</source>
        <translation>脚本已在 {agent} 上启动。</translation>
    </message>
    <message>
        <source>The test has noted what was read from the script&apos;s lines.</source>
        <translation>测试已记下从脚本各行读到的内容。</translation>
    </message>
    <message>
        <source>It failed when it was resumed from its checkpoint. {cause}</source>
        <translation>从检查点恢复时失败。{cause}</translation>
    </message>
    <message>
        <source>Waiting for the trial to start. {cause}</source>
        <translation>正在等待试验开始。{cause}</translation>
    </message>
    <message>
        <source>The transfer is no longer under way.</source>
        <translation>传输已不在进行中。</translation>
    </message>
    <message>
        <source>The checkpoint could not be copied to {agent}, and is tried again in half a minute. {cause}</source>
        <translation>无法将检查点复制到 {agent}，将在半分钟后重试。{cause}</translation>
    </message>
    <message>
        <source>{path} arrived damaged after an interruption, so the copy starts over.</source>
        <translation>{path} 在传输中断后损坏，因此将重新复制。</translation>
    </message>
    <message>
        <source>It does not use the Core API, so it cannot be asked to pause. It is ended {seconds} s after the pause, by preemption_timeout, unless it finishes first.</source>
        <translation>它未使用 Core API，因此无法要求其暂停。除非提前完成，否则将按 preemption_timeout 在暂停 {seconds} 秒后被终止。</translation>
    </message>
    <message>
        <source>It has run while the master was away, and its metrics and logs are arriving.</source>
        <translation>它在主控离开期间运行过，其指标和日志正在传回。</translation>
    </message>
    <message>
        <source>Its checkpoint is being copied to {agent}: {percent}%.</source>
        <translation>正在将其检查点复制到 {agent}：{percent}%。</translation>
    </message>
    <message>
        <source>The record of trial {id} in the workspace&apos;s database is damaged, so its hyperparameters and result are unknown. Its metrics, log and checkpoints are kept.</source>
        <translation>工作区数据库中试验 {id} 的记录已损坏，因此其超参数和结果未知。其指标、日志和检查点均已保留。</translation>
    </message>
    <message>
        <source>Trial {trial} was ended after its last result, before it had saved a checkpoint of that step.</source>
        <translation>试验 {trial} 在报告最后一个结果后被终止，当时尚未保存该步的检查点。</translation>
    </message>
    <message>
        <source>The script exited before &apos;{name}&apos; had reached max_time, which is {limit}.</source>
        <translation>脚本在“{name}”达到 max_time（{limit}）之前就已退出。</translation>
    </message>
    <message>
        <source>The script exited before the searcher had finished with it.</source>
        <translation>脚本在搜索器结束该试验之前就已退出。</translation>
    </message>
    <message>
        <source>Its experiment was stopped.</source>
        <translation>其所属实验已停止。</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} of trial {trial} is damaged or gone, so the trial goes on from step {steps} instead.</source>
        <translation>试验 {trial} 的检查点 {uuid} 已损坏或丢失，因此试验改从第 {steps} 步继续。</translation>
    </message>
    <message>
        <source>Its run has ended, and the files that it wrote are being stored.</source>
        <translation>其运行已结束，正在存储它写出的文件。</translation>
    </message>
    <message>
        <source>It was killed by the user.</source>
        <translation>已被用户强制终止。</translation>
    </message>
    <message>
        <source>A trial&apos;s name and each of its tags can have {word} bytes, and its notes {notes}. It can have {tags} tags.</source>
        <translation>试验的名称及每个标签最多 {word} 字节，备注最多 {notes} 字节。最多可有 {tags} 个标签。</translation>
    </message>
    <message>
        <source>Trial {id} has no stored checkpoint to start from.</source>
        <translation>试验 {id} 没有可作为起点的已存储检查点。</translation>
    </message>
    <message>
        <source>It has not begun, so it has no hyperparameters yet.</source>
        <translation>它尚未开始，因此还没有超参数。</translation>
    </message>
    <message>
        <source>Restart {count}. {cause}</source>
        <translation>第 {count} 次重启。{cause}</translation>
    </message>
    <message>
        <source>It is tried again, as the user asked.</source>
        <translation>已按用户要求重试。</translation>
    </message>
    <message>
        <source>It seems to have stalled: it has reported no new step for over {seconds} s.</source>
        <translation>它似乎已停滞：超过 {seconds} 秒未报告新的步数。</translation>
    </message>
    <message>
        <source>It was stopped by the user.</source>
        <translation>已被用户停止。</translation>
    </message>
    <message>
        <source>There is no trial {id}.</source>
        <translation>试验 {id} 不存在。</translation>
    </message>
    <message>
        <source>a folder that begins with / or ~/, or a map of such folders by server</source>
        <translation>以 / 或 ~/ 开头的文件夹，或按服务器列出此类文件夹的映射</translation>
    </message>
    <message>
        <source>a list of NAME=value</source>
        <translation>由 NAME=value 组成的列表</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值（true 或 false）</translation>
    </message>
    <message>
        <source>a command, as text or as a list of arguments</source>
        <translation>一条命令（文本或参数列表）</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a whole number, or one of {batches: N}, {records: N} and {epochs: N}</source>
        <translation>整数，或 {batches: N}、{records: N}、{epochs: N} 之一</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>a map of keys</source>
        <translation>键值映射</translation>
    </message>
    <message>
        <source>a finite number</source>
        <translation>有限数值</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>a list of one or more values</source>
        <translation>至少包含一个值的列表</translation>
    </message>
    <message>
        <source>The view is too large to be saved, or its name has more than {most} bytes.</source>
        <translation>视图太大而无法保存，或其名称超过 {most} 字节。</translation>
    </message>
    <message>
        <source>The request was not understood: {cause}</source>
        <translation>无法理解该请求：{cause}</translation>
    </message>
    <message>
        <source>searcher.operations() needs a length: set searcher.max_length in the config.</source>
        <translation>searcher.operations() 需要长度：请在配置中设置 searcher.max_length。</translation>
    </message>
    <message>
        <source>{request} is for the trial&apos;s first host alone.</source>
        <translation>{request} 仅限试验的第一台主机使用。</translation>
    </message>
    <message>
        <source>There is no workspace at {path}. Check the path; `thresher run` or `thresher serve` would make one.</source>
        <translation>{path} 处没有工作区。请检查路径；`thresher run` 或 `thresher serve` 会创建一个。</translation>
    </message>
    <message>
        <source>{path} already has a master: a window, or `thresher serve`.</source>
        <translation>{path} 已有主控：某个窗口或 `thresher serve`。</translation>
    </message>
    <message>
        <source>HOME is not set. Name a workspace with --workspace or THRESHER_WORKSPACE.</source>
        <translation>未设置 HOME。请用 --workspace 或 THRESHER_WORKSPACE 指定工作区。</translation>
    </message>
    <message>
        <source>{path} cannot be the workspace: {cause}.</source>
        <translation>{path} 不能用作工作区：{cause}。</translation>
    </message>
    <message>
        <source>&lt;&lt; takes a map, or a list of maps.</source>
        <translation>&lt;&lt; 的值应为映射或映射列表。</translation>
    </message>
    <message>
        <source>A key must be plain text. Put quotes around a value that starts with a brace.</source>
        <translation>键必须是纯文本。以花括号开头的值请加上引号。</translation>
    </message>
    <message>
        <source>This is a fence from Markdown. Remove it, and the one at the end.</source>
        <translation>这是 Markdown 的代码块标记。请将它和末尾的标记一并删除。</translation>
    </message>
    <message>
        <source>This is a no-break space, as from a web page. Type a plain space.</source>
        <translation>这是不换行空格，可能来自网页。请输入普通空格。</translation>
    </message>
    <message>
        <source>This text is not UTF-8. Save the file as UTF-8.</source>
        <translation>此文本不是 UTF-8 编码。请将文件保存为 UTF-8。</translation>
    </message>
    <message>
        <source>The key {key} is given twice; the first is on line {line}.</source>
        <translation>键 {key} 出现了两次；第一次在第 {line} 行。</translation>
    </message>
    <message>
        <source>A config is one YAML document, and a second starts here.</source>
        <translation>配置只能是一个 YAML 文档，而此处开始了第二个。</translation>
    </message>
    <message>
        <source>This is not valid YAML: {cause}.</source>
        <translation>这不是有效的 YAML：{cause}。</translation>
    </message>
    <message>
        <source>This line is indented with a tab. YAML needs spaces.</source>
        <translation>此行使用了制表符缩进。YAML 需要使用空格。</translation>
    </message>
    <message>
        <source>The tag {tag} is not supported. Write the value itself.</source>
        <translation>不支持标记 {tag}。请直接写出值。</translation>
    </message>
    <message>
        <source>Shown in lists. Without it, the name of the code&apos;s folder.</source>
        <translation>显示在列表中。未设置时使用代码文件夹的名称。</translation>
    </message>
    <message>
        <source>Free text, shown with the experiment.</source>
        <translation>任意文本，随实验显示。</translation>
    </message>
    <message>
        <source>Groups experiments in the window and in lists.</source>
        <translation>在窗口和列表中对实验分组。</translation>
    </message>
    <message>
        <source>Shown with the experiment.</source>
        <translation>随实验显示。</translation>
    </message>
    <message>
        <source>What a trial runs, in a fresh copy of the code: text for `sh -c`, or a list of arguments.</source>
        <translation>试验在全新的代码副本中运行的命令：传给 `sh -c` 的文本，或参数列表。</translation>
    </message>
    <message>
        <source>A plain script gets the hyperparameters in this way, apart from those that the entrypoint names.</source>
        <translation>普通脚本通过这种方式获得超参数，入口命令中已写明的除外。</translation>
    </message>
    <message>
        <source>Start only once the experiment with this id has completed.</source>
        <translation>待此编号的实验完成后才开始。</translation>
    </message>
    <message>
        <source>Where a plain script&apos;s metrics are read.</source>
        <translation>从何处读取普通脚本的指标。</translation>
    </message>
    <message>
        <source>A regular expression for its output, or a list of them. Each named group is a metric.</source>
        <translation>用于匹配其输出的正则表达式或其列表。每个命名分组是一个指标。</translation>
    </message>
    <message>
        <source>The CSV file, or the folder of event files. It may have wildcards.</source>
        <translation>CSV 文件或事件文件所在的文件夹。可以使用通配符。</translation>
    </message>
    <message>
        <source>For a script that does not say how far it is: the part of `max_length` between two results, in its unit.</source>
        <translation>用于不说明自身进度的脚本：两个结果之间相隔的 `max_length` 的量，单位与之相同。</translation>
    </message>
    <message>
        <source>The files or folders that a plain script saves. Each new one becomes a checkpoint.</source>
        <translation>普通脚本保存的文件或文件夹。每个新出现的都会成为一个检查点。</translation>
    </message>
    <message>
        <source>The arguments that make a plain script go on from a checkpoint.</source>
        <translation>让普通脚本从检查点继续的参数。</translation>
    </message>
    <message>
        <source>Run the entrypoint through mpirun, with this many ranks on each host.</source>
        <translation>通过 mpirun 运行入口命令，每台主机使用这么多个 rank。</translation>
    </message>
    <message>
        <source>Each rank&apos;s OMP_NUM_THREADS. Without it, the ranks share the trial&apos;s cores.</source>
        <translation>每个 rank 的 OMP_NUM_THREADS。不设置时，各 rank 平分试验的核心。</translation>
    </message>
    <message>
        <source>What stands for `mpirun`, with any options of your own.</source>
        <translation>用来代替 `mpirun` 的命令，可带您自己的选项。</translation>
    </message>
    <message>
        <source>The code&apos;s folder, from the config&apos;s own. A folder on the command line goes before it.</source>
        <translation>代码文件夹，相对于配置所在的文件夹。命令行中指定的文件夹优先。</translation>
    </message>
    <message>
        <source>Paths in the code that are not copied, each with its folder on the servers, or a map of such folders by server.</source>
        <translation>代码中不复制的路径，每个路径对应其在服务器上的文件夹，或按服务器列出此类文件夹的映射。</translation>
    </message>
    <message>
        <source>The search space.</source>
        <translation>搜索空间。</translation>
    </message>
    <message>
        <source>Handed to the script as `user_data`.</source>
        <translation>作为 `user_data` 传给脚本。</translation>
    </message>
    <message>
        <source>How often a trial that fails starts again from its newest checkpoint.</source>
        <translation>失败的试验最多可从其最新检查点重启多少次。</translation>
    </message>
    <message>
        <source>Seconds that a trial has to exit once asked, before it gets SIGTERM.</source>
        <translation>试验被要求退出后可用的秒数，超时将收到 SIGTERM。</translation>
    </message>
    <message>
        <source>Seconds without a new step after which a trial is restarted. Without it, a stall is only flagged.</source>
        <translation>多少秒没有新的步数后重启试验。未设置时，只标记停滞。</translation>
    </message>
    <message>
        <source>The megabytes of a trial&apos;s log that are kept: half from its start, and half from its end.</source>
        <translation>试验日志保留的兆字节数：开头和结尾各占一半。</translation>
    </message>
    <message>
        <source>The megabytes of a run&apos;s outputs that are kept. The largest files are left out first. Without it, all are kept.</source>
        <translation>一次运行的输出最多保留多少 MB。最大的文件最先被舍弃。未设置时全部保留。</translation>
    </message>
    <message>
        <source>Built-in loops: save after a validation that is the experiment&apos;s best, after all, or after none.</source>
        <translation>内置训练循环：在验证结果为实验最佳时保存、每次验证后都保存，或都不保存。</translation>
    </message>
    <message>
        <source>Built-in loops: validate this often, as well as at each rung.</source>
        <translation>内置训练循环：除在每个层级验证外，还按此间隔验证。</translation>
    </message>
    <message>
        <source>Built-in loops: save this often, as well as at each rung and pause.</source>
        <translation>内置训练循环：除在每个层级和暂停时保存外，还按此间隔保存。</translation>
    </message>
    <message>
        <source>Built-in loops: batches between reports of training metrics.</source>
        <translation>内置训练循环：每隔多少个批次报告一次训练指标。</translation>
    </message>
    <message>
        <source>Built-in loops: validate at step 0.</source>
        <translation>内置训练循环：在第 0 步进行验证。</translation>
    </message>
    <message>
        <source>Built-in loops: the size of an epoch in lengths. 0 means the training set.</source>
        <translation>内置训练循环：计算长度时一个 epoch 的大小。0 表示整个训练集。</translation>
    </message>
    <message>
        <source>How trials are chosen and cut.</source>
        <translation>如何选取和淘汰试验。</translation>
    </message>
    <message>
        <source>How long a trial trains in full. ASHA needs this, or `time_metric` with `max_time`.</source>
        <translation>试验完整训练的长度。ASHA 需要此项，或同时设置 `time_metric` 和 `max_time`。</translation>
    </message>
    <message>
        <source>How many trials to draw.</source>
        <translation>要采样的试验数。</translation>
    </message>
    <message>
        <source>How many trials may run at once. 0 leaves it to the searcher.</source>
        <translation>可同时运行的试验数。0 表示由搜索器决定。</translation>
    </message>
    <message>
        <source>One trial in this many passes a rung, and each rung is this many times longer than the last.</source>
        <translation>每这么多个试验中有一个通过层级，且每个层级的长度是上一层级的这么多倍。</translation>
    </message>
    <message>
        <source>Stop weak trials for good at a rung, instead of pausing them for a later promotion.</source>
        <translation>在层级处永久停止较差的试验，而不是将其暂停以待之后晋级。</translation>
    </message>
    <message>
        <source>A validation metric that says how far a trial has come. Selects the stopping rule.</source>
        <translation>表示试验进度的验证指标。设置后将采用停止式规则。</translation>
    </message>
    <message>
        <source>The value of `time_metric` at full length.</source>
        <translation>达到完整长度时 `time_metric` 的值。</translation>
    </message>
    <message>
        <source>The rungs of the one bracket.</source>
        <translation>唯一赛组的层级数。</translation>
    </message>
    <message>
        <source>How many gentler brackets run beside the one that cuts earliest.</source>
        <translation>除淘汰最早的赛组外，还要运行多少个更宽松的赛组。</translation>
    </message>
    <message>
        <source>The most rungs in a bracket.</source>
        <translation>一个赛组的最大层级数。</translation>
    </message>
    <message>
        <source>The rung count of each bracket, in place of `mode` and `max_rungs`.</source>
        <translation>各赛组的层级数，用于代替 `mode` 和 `max_rungs`。</translation>
    </message>
    <message>
        <source>Start every trial from this trial&apos;s newest checkpoint.</source>
        <translation>所有试验都从此试验的最新检查点开始。</translation>
    </message>
    <message>
        <source>Start every trial from this checkpoint.</source>
        <translation>所有试验都从此检查点开始。</translation>
    </message>
    <message>
        <source>Slots for each trial: on one machine if any has that many, else on several.</source>
        <translation>每个试验的槽位数：若有机器具备这么多槽位，则在一台机器上，否则分布到多台。</translation>
    </message>
    <message>
        <source>The most slots that the experiment holds at once.</source>
        <translation>实验最多可同时占用的槽位数。</translation>
    </message>
    <message>
        <source>Its share of the slots, among experiments of its priority.</source>
        <translation>它在相同优先级的实验中所占的槽位份额。</translation>
    </message>
    <message>
        <source>1 is the most urgent. It takes slots from higher numbers.</source>
        <translation>1 最紧急。它会抢占数值更大的实验的槽位。</translation>
    </message>
    <message>
        <source>Run only on servers with this label.</source>
        <translation>仅在带有此标签的服务器上运行。</translation>
    </message>
    <message>
        <source>Never spread a trial over several machines.</source>
        <translation>绝不将一个试验分布到多台机器上。</translation>
    </message>
    <message>
        <source>For `shared_fs`: a folder that the servers share.</source>
        <translation>用于 `shared_fs`：各服务器共享的文件夹。</translation>
    </message>
    <message>
        <source>For `shared_fs`: a folder within `host_path`.</source>
        <translation>用于 `shared_fs`：`host_path` 内的文件夹。</translation>
    </message>
    <message>
        <source>For `s3` and `gcs`: its name.</source>
        <translation>用于 `s3` 和 `gcs`：存储桶的名称。</translation>
    </message>
    <message>
        <source>For `s3` and `gcs`: a folder in the bucket. Nothing outside it is touched.</source>
        <translation>用于 `s3` 和 `gcs`：存储桶中的文件夹。不会改动它之外的任何内容。</translation>
    </message>
    <message>
        <source>For `s3`: the address of a service other than Amazon&apos;s.</source>
        <translation>用于 `s3`：非 Amazon 服务的地址。</translation>
    </message>
    <message>
        <source>For `s3`, with `secret_key`. Without them, each server&apos;s own credentials are used.</source>
        <translation>用于 `s3`，与 `secret_key` 一起使用。不提供时，使用各服务器自己的凭据。</translation>
    </message>
    <message>
        <source>For `s3`, with `access_key`.</source>
        <translation>用于 `s3`，与 `access_key` 一起使用。</translation>
    </message>
    <message>
        <source>Keep this many of each trial&apos;s newest checkpoints.</source>
        <translation>每个试验保留多少个最新检查点。</translation>
    </message>
    <message>
        <source>Keep this many of each trial&apos;s best checkpoints.</source>
        <translation>每个试验保留多少个最佳检查点。</translation>
    </message>
    <message>
        <source>Keep this many of the experiment&apos;s best checkpoints.</source>
        <translation>整个实验保留多少个最佳检查点。</translation>
    </message>
    <message>
        <source>Set for every trial: a list of `NAME=value`, or such lists under `cpu` and `cuda`.</source>
        <translation>为每个试验设置：`NAME=value` 列表，或分别写在 `cpu` 和 `cuda` 下的此类列表。</translation>
    </message>
    <message>
        <source>Trials run in this container: a name in a registry, the path of a SIF file, or either under `cpu` and `cuda`.</source>
        <translation>试验在此容器中运行：镜像仓库中的名称或 SIF 文件的路径，也可分别写在 `cpu` 和 `cuda` 下。</translation>
    </message>
    <message>
        <source>Pull the image although the server has one of that name.</source>
        <translation>即使服务器上已有同名镜像，也重新拉取。</translation>
    </message>
    <message>
        <source>For a private registry: a map with `username`, `password` and `serveraddress`.</source>
        <translation>用于私有镜像仓库：包含 `username`、`password` 和 `serveraddress` 的映射。</translation>
    </message>
    <message>
        <source>The server&apos;s folders that the container sees: a list of maps with `host_path`, `container_path` and `read_only`.</source>
        <translation>容器可见的服务器文件夹：由包含 `host_path`、`container_path` 和 `read_only` 的映射组成的列表。</translation>
    </message>
    <message>
        <source>Is sent a message when the search ends, fails or stalls.</source>
        <translation>搜索结束、失败或停滞时，向它发送消息。</translation>
    </message>
    <message>
        <source>The form of that message. `auto` tells it from the URL.</source>
        <translation>该消息的格式。`auto` 会根据 URL 判断。</translation>
    </message>
    <message>
        <source>Only these of `ended`, `failed` and `stalled`.</source>
        <translation>仅发送 `ended`、`failed` 和 `stalled` 中的这些事件。</translation>
    </message>
    <message>
        <source>Decides every draw and trial seed. Without it, one is chosen at submission.</source>
        <translation>决定所有采样和试验种子。未设置时，将在提交时选定一个。</translation>
    </message>
    <message>
        <source>PyTorchTrial: batches for each step of the optimizers.</source>
        <translation>PyTorchTrial：优化器每一步所用的批次数。</translation>
    </message>
    <message>
        <source>PyTorchTrial: average those batches&apos; gradients, and do not add them.</source>
        <translation>PyTorchTrial：对这些批次的梯度取平均而不是求和。</translation>
    </message>
    <message>
        <source>PyTorchTrial: average training metrics over the ranks.</source>
        <translation>PyTorchTrial：对各 rank 的训练指标取平均。</translation>
    </message>
    <message>
        <source>PyTorchTrial: any but O0 trains under autocast.</source>
        <translation>PyTorchTrial：除 O0 外均在 autocast 下训练。</translation>
    </message>
    <message>
        <source>What is drawn.</source>
        <translation>采样的类型。</translation>
    </message>
    <message>
        <source>The value.</source>
        <translation>取值。</translation>
    </message>
    <message>
        <source>The values to pick from.</source>
        <translation>可供选择的值。</translation>
    </message>
    <message>
        <source>The lower end; for `log`, its exponent.</source>
        <translation>下限；对于 `log`，为其指数。</translation>
    </message>
    <message>
        <source>The base of the exponents.</source>
        <translation>指数的底数。</translation>
    </message>
    <message>
        <source>Only trials with this value of another hyperparameter get it. A list means any of its values.</source>
        <translation>只有另一个超参数取此值的试验才会得到它。列表表示其中任一值。</translation>
    </message>
    <message>
        <source>Where the agent, its journals and its checkpoints are kept. By default `~/.local/state/thresher`.</source>
        <translation>代理程序及其记录和检查点的存放位置。默认为 `~/.local/state/thresher`。</translation>
    </message>
    <message>
        <source>No trial starts while the checkpoints there take this many gigabytes.</source>
        <translation>该处的检查点占用达到这么多 GB 时，不再启动试验。</translation>
    </message>
    <message>
        <source>The interpreter that `python` and `python3` mean in a trial.</source>
        <translation>试验中 `python` 和 `python3` 所指的解释器。</translation>
    </message>
    <message>
        <source>Commands that `bash` runs before each trial, after `/etc/profile`, as in `module load cuda &amp;&amp; . ~/venv/bin/activate`.</source>
        <translation>每个试验开始前由 `bash` 在 `/etc/profile` 之后运行的命令，如 `module load cuda &amp;&amp; . ~/venv/bin/activate`。</translation>
    </message>
    <message>
        <source>Variables for every trial. Set one with `env.NAME=value`.</source>
        <translation>用于每个试验的变量。用 `env.NAME=value` 设置。</translation>
    </message>
    <message>
        <source>Sets `http_proxy` and `https_proxy`, in both cases, for every trial.</source>
        <translation>为每个试验设置 `http_proxy` 和 `https_proxy`，包括大写和小写形式。</translation>
    </message>
    <message>
        <source>The server takes only experiments with this `resources.agent_label`.</source>
        <translation>该服务器只接受 `resources.agent_label` 为此值的实验。</translation>
    </message>
    <message>
        <source>The GPUs that trials may use, by UUID or as `nvidia-smi` numbers them. By default all.</source>
        <translation>试验可使用的 GPU，以 UUID 或 `nvidia-smi` 中的编号指定。默认为全部。</translation>
    </message>
    <message>
        <source>No trial starts that would leave fewer GPUs idle.</source>
        <translation>若启动试验会使空闲 GPU 少于此数，则不启动。</translation>
    </message>
    <message>
        <source>How many trials share each GPU. By default 1.</source>
        <translation>每块 GPU 由多少个试验共用。默认为 1。</translation>
    </message>
    <message>
        <source>Seconds that a GPU is left alone after somebody else has used it. By default 30.</source>
        <translation>GPU 被他人使用后空置的秒数。默认为 30。</translation>
    </message>
    <message>
        <source>Offer this many CPU slots, instead of GPUs or a slot per core.</source>
        <translation>提供这么多个 CPU 槽位，而不是使用 GPU 或每核一个槽位。</translation>
    </message>
    <message>
        <source>The network interface for trials that span servers. By default, the first that reaches the others.</source>
        <translation>跨服务器试验使用的网络接口。默认为第一个能连通其他服务器的接口。</translation>
    </message>
</context>
<context>
    <name>ParallelPainter</name>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
</context>
<context>
    <name>Places</name>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>全部试验</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Downloads</source>
        <translation>下载</translation>
    </message>
</context>
<context>
    <name>Preview</name>
    <message>
        <source>It is no PNG, JPEG, GIF, WebP or BMP image.</source>
        <translation>这不是 PNG、JPEG、GIF、WebP 或 BMP 图像。</translation>
    </message>
    <message>
        <source>It has %1 by %2 pixels. The window shows images of up to %3 million.</source>
        <translation>它有 %1 × %2 像素。窗口最多显示 %3 百万像素的图像。</translation>
    </message>
    <message>
        <source>The image is damaged.</source>
        <translation>图像已损坏。</translation>
    </message>
    <message>
        <source>The histogram has no values.</source>
        <translation>直方图没有数值。</translation>
    </message>
    <message>
        <source>The histogram&apos;s edges and counts do not fit together.</source>
        <translation>直方图的边界与计数不匹配。</translation>
    </message>
    <message>
        <source>The first %1 of %2 rows, and %3 of %4 columns</source>
        <translation>%2 行中的前 %1 行，%4 列中的前 %3 列</translation>
    </message>
    <message>
        <source>There is no preview for this kind of file.</source>
        <translation>此类文件没有预览。</translation>
    </message>
    <message>
        <source>The file is damaged.</source>
        <translation>文件已损坏。</translation>
    </message>
    <message>
        <source>The first %1 of %2</source>
        <translation>%2 中的前 %1</translation>
    </message>
    <message>
        <source>It takes %1. The window shows files of up to %2.</source>
        <translation>它占用 %1。窗口最多显示 %2 的文件。</translation>
    </message>
    <message>
        <source>It is on %1, which is offline.</source>
        <translation>它位于 %1，该服务器已离线。</translation>
    </message>
    <message>
        <source>Its file is missing, or has changed since it was stored.</source>
        <translation>文件缺失，或在存储后已被更改。</translation>
    </message>
</context>
<context>
    <name>Problems</name>
    <message>
        <source>Take them as real values</source>
        <translation>按实际值处理</translation>
    </message>
    <message>
        <source>Maximise it</source>
        <translation>改为最大化</translation>
    </message>
    <message>
        <source>Minimise it</source>
        <translation>改为最小化</translation>
    </message>
    <message>
        <source>No hyperparameter varies, so all %1 trials would train the same values.</source>
        <translation>没有任何超参数变化，因此全部 %1 个试验都会用相同的值训练。</translation>
    </message>
    <message>
        <source>Run a single trial</source>
        <translation>只运行一个试验</translation>
    </message>
</context>
<context>
    <name>ReadoutWords</name>
    <message>
        <source>%1 (raw %2)</source>
        <translation>%1（原始值 %2）</translation>
    </message>
    <message>
        <source>%1 (best)</source>
        <translation>%1（最佳）</translation>
    </message>
</context>
<context>
    <name>ReportCharts</name>
    <message>
        <source>Coloured by %1:</source>
        <translation>按 %1 着色：</translation>
    </message>
    <message numerus="yes">
        <source>… and %n more.</source>
        <translation>
            <numerusform>……还有 %n 个。</numerusform>
        </translation>
    </message>
    <message>
        <source>These trials have reported no metrics.</source>
        <translation>这些试验没有报告任何指标。</translation>
    </message>
    <message>
        <source>At a chart&apos;s edge, an arrow marks a curve that leaves the scale, a cross a value that is not finite, and a triangle a restart.</source>
        <translation>在图表边缘，箭头表示曲线超出刻度范围，叉号表示非有限值，三角形表示一次重启。</translation>
    </message>
    <message numerus="yes">
        <source>%n more chart(s) left out, to keep this file small.</source>
        <translation>
            <numerusform>为控制文件大小，略去了另外 %n 张图表。</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReportMedia</name>
    <message numerus="yes">
        <source>… and %n more character(s).</source>
        <translation>
            <numerusform>……还有 %n 个字符。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %n more row(s).</source>
        <translation>
            <numerusform>……还有 %n 行。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, at step %2</source>
        <translation>%1，第 %2 步</translation>
    </message>
    <message>
        <source>Only the first %1 trials with media are shown.</source>
        <translation>只显示前 %1 个有媒体的试验。</translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) of earlier steps left out.</source>
        <translation>
            <numerusform>已略去较早步的 %n 项。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n sound(s) or video(s) left out.</source>
        <translation>
            <numerusform>已略去 %n 个音频或视频。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) left out, beyond %1 names or %2 of one step.</source>
        <translation>
            <numerusform>已略去 %n 项：超过 %1 个名称或每步 %2 项。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) left out, beyond %1 each or %2 in all.</source>
        <translation>
            <numerusform>已略去 %n 项：单项超过 %1 或总计超过 %2。</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReportWriter</name>
    <message>
        <source>Written by Thresher on %1.</source>
        <translation>由 Thresher 生成于 %1。</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Best trial</source>
        <translation>最佳试验</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Ranked by the lowest %1</source>
        <translation>按最低的 %1 排名</translation>
    </message>
    <message>
        <source>Ranked by the highest %1</source>
        <translation>按最高的 %1 排名</translation>
    </message>
    <message>
        <source>Values at epoch %1</source>
        <translation>第 %1 轮的值</translation>
    </message>
    <message>
        <source>Values at step %1</source>
        <translation>第 %1 步的值</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>超参数</translation>
    </message>
    <message>
        <source>Trials: %1</source>
        <translation>试验：%1</translation>
    </message>
    <message numerus="yes">
        <source>… and %n more.</source>
        <translation>
            <numerusform>……还有 %n 个。</numerusform>
        </translation>
    </message>
    <message>
        <source>Code: %1</source>
        <translation>代码：%1</translation>
    </message>
    <message>
        <source>The same in all</source>
        <translation>全部相同的部分</translation>
    </message>
</context>
<context>
    <name>RungBox</name>
    <message>
        <source>cut-off %1</source>
        <translation>晋级线 %1</translation>
    </message>
</context>
<context>
    <name>SideBySide</name>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>超参数</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
</context>
<context>
    <name>State</name>
    <message>
        <source>Active</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Stopping</source>
        <translation>正在停止</translation>
    </message>
    <message>
        <source>Completed</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Canceled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
</context>
<context>
    <name>TrialFilter</name>
    <message>
        <source>All terms must hold, so there is no “or”. For several values, write model=cnn,vit.</source>
        <translation>所有条件都必须成立，因此没有“or”。多个取值请写成 model=cnn,vit。</translation>
    </message>
    <message>
        <source>There is no column “%1”.</source>
        <translation>没有名为“%1”的列。</translation>
    </message>
    <message>
        <source>“%1” is no number to compare %2 with.</source>
        <translation>“%1”不是数字，无法与 %2 比较。</translation>
    </message>
    <message>
        <source>%1 is never “%2”.</source>
        <translation>%1 不可能是“%2”。</translation>
    </message>
</context>
<context>
    <name>TrialGroups</name>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>全部试验</translation>
    </message>
</context>
<context>
    <name>Widgets</name>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>保留</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>Thresher&apos;s window: runs searches and charts them.</source>
        <translation>Thresher 的窗口：运行搜索并绘制图表。</translation>
    </message>
    <message>
        <source>The data folder.</source>
        <translation>数据文件夹。</translation>
    </message>
    <message>
        <source>Start the demo search.</source>
        <translation>开始演示搜索。</translation>
    </message>
    <message>
        <source>A config, a script or a project&apos;s folder to open.</source>
        <translation>要打开的配置、脚本或项目文件夹。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AboutDialog</name>
    <message>
        <source>About Thresher</source>
        <translation>关于 Thresher</translation>
    </message>
    <message>
        <source>Licences</source>
        <translation>许可证</translation>
    </message>
    <message>
        <source>Thresher&apos;s licence</source>
        <translation>Thresher 的许可证</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>库</translation>
    </message>
    <message>
        <source>Version %1, with Qt %2 on %3</source>
        <translation>版本 %1，使用 Qt %2（%3）</translation>
    </message>
    <message>
        <source>Thresher is under the Apache License 2.0. This window uses Qt, under the LGPL 3.0, and Qt Charts, under the GPL 3.0. So the window can be passed on only under the GPL 3.0, with its source. Nothing that your code links or imports depends on Qt.</source>
        <translation>Thresher 采用 Apache License 2.0。本窗口使用 Qt（LGPL 3.0）和 Qt Charts（GPL 3.0），因此只能按 GPL 3.0 连同源代码一起分发。您的代码所链接或导入的内容均不依赖 Qt。</translation>
    </message>
    <message>
        <source>It comes with no warranty. The demo&apos;s images are from Zalando Research&apos;s Fashion-MNIST, under the MIT licence.</source>
        <translation>本软件不提供任何担保。演示中的图像来自 Zalando Research 的 Fashion-MNIST，采用 MIT 许可证。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AddServerWizard</name>
    <message numerus="yes">
        <source>%1 is added, with %n %2 slot(s).</source>
        <translation>
            <numerusform>%1 已添加，有 %n 个 %2 槽位。</numerusform>
        </translation>
    </message>
    <message>
        <source>It is ready for trials.</source>
        <translation>可以运行试验了。</translation>
    </message>
    <message>
        <source>Read the warnings below before you start a search.</source>
        <translation>开始搜索前请先阅读下方的警告。</translation>
    </message>
    <message>
        <source>Experiments now run on your servers. This machine runs only the demo, and what you start with “On this machine” ticked.</source>
        <translation>实验现在在您的服务器上运行。本机只运行演示，以及勾选“在本机上”后启动的实验。</translation>
    </message>
    <message>
        <source>In your ssh config</source>
        <translation>您的 ssh 配置中的主机</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>添加服务器</translation>
    </message>
    <message>
        <source>SSH name</source>
        <translation>SSH 名称</translation>
    </message>
    <message>
        <source>gpu-a, or me@gpu-a.lab</source>
        <translation>gpu-a 或 me@gpu-a.lab</translation>
    </message>
    <message>
        <source>1  Name</source>
        <translation>1  名称</translation>
    </message>
    <message>
        <source>2  Settings</source>
        <translation>2  设置</translation>
    </message>
    <message>
        <source>3  Install</source>
        <translation>3  安装</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Type what you would after ssh. Thresher logs in as you do, and puts a small agent in your home folder there. It needs no root and opens no port.</source>
        <translation>请填写您平时在 ssh 后输入的内容。Thresher 会以与您相同的方式登录，并在服务器上您的主文件夹中放置一个小型代理程序。无需 root 权限，也不开放任何端口。</translation>
    </message>
    <message>
        <source>All of these may stay empty, and can be changed later.</source>
        <translation>这些都可以留空，之后也可以更改。</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>%1 is added. Jobs are submitted as trials need them.</source>
        <translation>已添加 %1。试验需要时会提交作业。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AddTrialDialog</name>
    <message>
        <source>Add a trial</source>
        <translation>添加试验</translation>
    </message>
    <message>
        <source>It trains in full, besides the search&apos;s own. What you leave empty is drawn.</source>
        <translation>它会在搜索自身的试验之外完整训练。留空的项将被采样。</translation>
    </message>
    <message>
        <source>Add it</source>
        <translation>添加</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AllTrialsPage</name>
    <message>
        <source>Experiments</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>全部试验</translation>
    </message>
    <message numerus="yes">
        <source>%n chosen experiment(s)</source>
        <translation>
            <numerusform>所选的 %n 个实验</numerusform>
        </translation>
    </message>
    <message>
        <source>All experiments</source>
        <translation>全部实验</translation>
    </message>
    <message numerus="yes">
        <source>%Ln trial(s)</source>
        <translation>
            <numerusform>%Ln 个试验</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln trial(s)</source>
        <translation>
            <numerusform>%Ln 个试验中的 %1 个</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>已选 %1 个</translation>
    </message>
    <message>
        <source>No trial matches</source>
        <translation>没有匹配的试验</translation>
    </message>
    <message>
        <source>No trials yet</source>
        <translation>还没有试验</translation>
    </message>
    <message>
        <source>The trials and jobs of all experiments that are not archived show here.</source>
        <translation>这里显示所有未归档实验的试验和作业。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AnnotationForm</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>With commas between them</source>
        <translation>用逗号分隔</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Saved as you type</source>
        <translation>输入时自动保存</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AppContext</name>
    <message>
        <source>Download finished</source>
        <translation>下载完成</translation>
    </message>
    <message>
        <source>Download failed</source>
        <translation>下载失败</translation>
    </message>
    <message>
        <source>“%1” has completed</source>
        <translation>“%1”已完成</translation>
    </message>
    <message>
        <source>“%1” has failed</source>
        <translation>“%1”已失败</translation>
    </message>
    <message>
        <source>“%1” has paused itself</source>
        <translation>“%1”已自动暂停</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AttachDialog</name>
    <message>
        <source>Use a master on a server</source>
        <translation>使用服务器上的主控</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>An SSH name, or tcp://host:port</source>
        <translation>SSH 名称，或 tcp://host:port</translation>
    </message>
    <message>
        <source>Its key</source>
        <translation>其密钥</translation>
    </message>
    <message>
        <source>For tcp: from “thresher key” there</source>
        <translation>用于 tcp：在那里运行“thresher key”获得</translation>
    </message>
    <message>
        <source>Program there</source>
        <translation>那边的程序</translation>
    </message>
    <message>
        <source>Workspace there</source>
        <translation>那边的工作区</translation>
    </message>
    <message>
        <source>The default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Attach</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Detach</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>This window and the command line then show that master&apos;s experiments. Yours stay here, and are back when you detach.</source>
        <translation>此窗口和命令行随后将显示该主控的实验。您自己的实验留在这里，断开后会重新出现。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AwaySummary</name>
    <message>
        <source>While you were away</source>
        <translation>在您离开期间</translation>
    </message>
    <message>
        <source>“%1”: %2, %3, %4.</source>
        <translation>“%1”：%2，%3，%4。</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s) completed</source>
        <translation>
            <numerusform>%n 个试验完成</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n were cut</source>
        <translation>
            <numerusform>%n 个被淘汰</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n 个失败</numerusform>
        </translation>
    </message>
    <message>
        <source>The best is now trial %1, with %2.</source>
        <translation>目前最好的是试验 %1，为 %2。</translation>
    </message>
    <message>
        <source>It has ended.</source>
        <translation>它已结束。</translation>
    </message>
    <message>
        <source>It is at %1.</source>
        <translation>当前进度为 %1。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::BlockPalette</name>
    <message>
        <source>Blocks</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>超参数</translation>
    </message>
    <message>
        <source>Searchers</source>
        <translation>搜索器</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>资源</translation>
    </message>
    <message>
        <source>Slots per trial</source>
        <translation>每个试验的槽位</translation>
    </message>
    <message>
        <source>Slot limit</source>
        <translation>槽位上限</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Server label</source>
        <translation>服务器标签</translation>
    </message>
    <message>
        <source>Restarts</source>
        <translation>重启次数</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Best so far</source>
        <translation>当前最佳</translation>
    </message>
    <message>
        <source>Unused options</source>
        <translation>未使用的选项</translation>
    </message>
    <message>
        <source>Take the values of the best trial of “%1”.</source>
        <translation>采用“%1”中最佳试验的取值。</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Start every trial from the best checkpoint of “%1”.</source>
        <translation>所有试验都从“%1”的最佳检查点开始。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CatalogGroups</name>
    <message>
        <source>Grouping</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>Average over seeds</source>
        <translation>按种子取平均</translation>
    </message>
    <message>
        <source>Group by experiment</source>
        <translation>按实验分组</translation>
    </message>
    <message>
        <source>Group by experiment&apos;s name</source>
        <translation>按实验名称分组</translation>
    </message>
    <message>
        <source>All in one group</source>
        <translation>全部归为一组</translation>
    </message>
    <message>
        <source>Group by a column…</source>
        <translation>按某一列分组…</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>越大越好</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Results, at any length</source>
        <translation>结果（不限长度）</translation>
    </message>
    <message>
        <source>Group by %1</source>
        <translation>按 %1 分组</translation>
    </message>
    <message>
        <source>Too many trials to group</source>
        <translation>试验太多，无法分组</translation>
    </message>
    <message>
        <source>Choose a project, or filter them down to %1.</source>
        <translation>请选择一个项目，或筛选到 %1 个以内。</translation>
    </message>
    <message>
        <source>At epoch %1</source>
        <translation>在第 %1 轮</translation>
    </message>
    <message>
        <source>At step %1</source>
        <translation>在第 %1 步</translation>
    </message>
    <message>
        <source>Groups the trials that differ only in hyperparameters or options with “seed” in their name</source>
        <translation>将仅在名称含“seed”的超参数或选项上不同的试验归为一组</translation>
    </message>
    <message>
        <source>These experiments count their lengths differently</source>
        <translation>这些实验的长度计数方式不同</translation>
    </message>
    <message>
        <source>Choose a project or some experiments, or compare the results at any length.</source>
        <translation>请选择一个项目或若干实验，或比较任意长度下的结果。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CatalogTable</name>
    <message>
        <source>All trials</source>
        <translation>全部试验</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Open in TensorBoard</source>
        <translation>在 TensorBoard 中打开</translation>
    </message>
    <message numerus="yes">
        <source>Stop %n trial(s)? Each may save first, and its search goes on.</source>
        <translation>
            <numerusform>停止 %n 个试验？每个试验可以先保存，其搜索会继续。</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ChartGrid</name>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CheckpointTable</name>
    <message>
        <source>Trial %1, step %2</source>
        <translation>试验 %1，第 %2 步</translation>
    </message>
    <message>
        <source>It is the trial&apos;s best checkpoint.</source>
        <translation>这是该试验的最佳检查点。</translation>
    </message>
    <message>
        <source>It is not the trial&apos;s best checkpoint, which is: %1</source>
        <translation>这不是该试验的最佳检查点。最佳的是：%1</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>保存时间</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>存储桶</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Register as a model</source>
        <translation>注册为模型</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>注册</translation>
    </message>
    <message>
        <source>Name a new model, or pick one to add a version to. Clean-up never removes a registered checkpoint.</source>
        <translation>为新模型命名，或选择已有模型以添加版本。清理时绝不会删除已注册的检查点。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CheckpointsPane</name>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>Warm-start</source>
        <translation>热启动</translation>
    </message>
    <message>
        <source>Register…</source>
        <translation>注册…</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Latest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Registered</source>
        <translation>已注册</translation>
    </message>
    <message>
        <source>No stored checkpoint</source>
        <translation>没有已存储的检查点</translation>
    </message>
    <message>
        <source>The checkpoint_storage.save_* keys decide which are kept.</source>
        <translation>保留哪些检查点由 checkpoint_storage.save_* 配置项决定。</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ColourLegend</name>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Colour by %1</source>
        <translation>按 %1 着色</translation>
    </message>
    <message>
        <source>By rank, from %1 to %2</source>
        <translation>按排名，从 %1 到 %2</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ColumnBox</name>
    <message>
        <source>Another column…</source>
        <translation>其他列…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ColumnChooser</name>
    <message>
        <source>Find a column</source>
        <translation>查找列</translation>
    </message>
    <message>
        <source>Find a column, such as: acc max</source>
        <translation>查找列，例如：acc max</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Add all found</source>
        <translation>添加全部结果</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message numerus="yes">
        <source>%n more: type to find them</source>
        <translation>
            <numerusform>还有 %n 列：输入以查找</numerusform>
        </translation>
    </message>
    <message>
        <source>At most %1 can be shown.</source>
        <translation>最多可显示 %1 列。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparePage</name>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>List the trials</source>
        <translation>列出试验</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Open in TensorBoard</source>
        <translation>在 TensorBoard 中打开</translation>
    </message>
    <message>
        <source>Saved comparisons</source>
        <translation>已保存的对比</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>One HTML file that needs no network, with the charts, values and groups as you have set them up.</source>
        <translation>一个无需联网的 HTML 文件，包含按当前设置的图表、数值和分组。</translation>
    </message>
    <message>
        <source>The first %1 trials</source>
        <translation>前 %1 个试验</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n 个试验</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s)</source>
        <translation>
            <numerusform>%n 个实验</numerusform>
        </translation>
    </message>
    <message>
        <source>Median and spread</source>
        <translation>中位数与离散度</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Packages</source>
        <translation>软件包</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>Select trials of any experiment, and press Compare.</source>
        <translation>在任意实验中选择试验，然后点击“对比”。</translation>
    </message>
    <message>
        <source>Nothing to compare yet</source>
        <translation>暂无可对比的内容</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparedList</name>
    <message>
        <source>Remove the selected</source>
        <translation>移除所选项</translation>
    </message>
    <message>
        <source>Compared trials</source>
        <translation>参与对比的试验</translation>
    </message>
    <message>
        <source>Measure the others against this</source>
        <translation>以此为基准对比其他试验</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparisonNotices</name>
    <message numerus="yes">
        <source>%n trial(s) taken out of the comparison.</source>
        <translation>
            <numerusform>已从对比中移出 %n 个试验。</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message numerus="yes">
        <source>A comparison holds %1 trials, so there is no room for %n more.</source>
        <translation>
            <numerusform>一次对比最多容纳 %1 个试验，无法再加入 %n 个。</numerusform>
        </translation>
    </message>
    <message>
        <source>Compare only the first %1</source>
        <translation>只对比前 %1 个</translation>
    </message>
    <message>
        <source>Compare only those</source>
        <translation>只对比这些</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s) of deleted experiments left out.</source>
        <translation>
            <numerusform>已略去 %n 个属于已删除实验的试验。</numerusform>
        </translation>
    </message>
    <message>
        <source>Remove for good</source>
        <translation>永久移除</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ConfigForm</name>
    <message>
        <source>Form</source>
        <translation>表单</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>超参数</translation>
    </message>
    <message>
        <source>Searcher</source>
        <translation>搜索器</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>资源</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Reproducibility</source>
        <translation>可复现性</translation>
    </message>
    <message>
        <source>Drag a hyperparameter here from the blocks, or double-click one.</source>
        <translation>将超参数从模块列表拖到此处，或双击添加。</translation>
    </message>
    <message>
        <source>Move or remove %1</source>
        <translation>移动或移除 %1</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ContentView</name>
    <message>
        <source>It cannot be shown</source>
        <translation>无法显示</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CrashBar</name>
    <message>
        <source>A click shows these trials.</source>
        <translation>点击可显示这些试验。</translation>
    </message>
    <message numerus="yes">
        <source>%n more cause(s)</source>
        <translation>
            <numerusform>另有 %n 个原因</numerusform>
        </translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CrashList</name>
    <message numerus="yes">
        <source>%n more cause(s)</source>
        <translation>
            <numerusform>另有 %n 个原因</numerusform>
        </translation>
    </message>
    <message>
        <source>Show these trials</source>
        <translation>显示这些试验</translation>
    </message>
    <message>
        <source>Open a log</source>
        <translation>打开一份日志</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurveChart</name>
    <message>
        <source>Learning curves</source>
        <translation>学习曲线</translation>
    </message>
    <message>
        <source>Undo the zoom</source>
        <translation>撤销缩放</translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation>图表选项</translation>
    </message>
    <message>
        <source>Nothing to draw</source>
        <translation>没有可绘制的内容</translation>
    </message>
    <message>
        <source>No points yet</source>
        <translation>暂无数据点</translation>
    </message>
    <message>
        <source>Back to all charts</source>
        <translation>返回所有图表</translation>
    </message>
    <message>
        <source>Full size</source>
        <translation>完整尺寸</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurveControls</name>
    <message>
        <source>Search the charts</source>
        <translation>搜索图表</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Layout of the charts</source>
        <translation>图表布局</translation>
    </message>
    <message>
        <source>Automatic x</source>
        <translation>自动横轴</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>按步数</translation>
    </message>
    <message>
        <source>By epoch</source>
        <translation>按轮次</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>Training and validation in one chart</source>
        <translation>训练与验证画在同一图表中</translation>
    </message>
    <message>
        <source>Small charts</source>
        <translation>小图表</translation>
    </message>
    <message>
        <source>Medium charts</source>
        <translation>中图表</translation>
    </message>
    <message>
        <source>Large charts</source>
        <translation>大图表</translation>
    </message>
    <message>
        <source>Open all sections</source>
        <translation>展开所有分区</translation>
    </message>
    <message>
        <source>Close all sections</source>
        <translation>折叠所有分区</translation>
    </message>
    <message>
        <source>A moving average over %1% of each curve&apos;s points</source>
        <translation>对每条曲线 %1% 的点取移动平均</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurveLegend</name>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurvesPane</name>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>Hide %1</source>
        <translation>隐藏 %1</translation>
    </message>
    <message>
        <source>No trial to draw</source>
        <translation>没有可绘制的试验</translation>
    </message>
    <message>
        <source>The filter leaves none, or they are hidden.</source>
        <translation>筛选后没有剩余的试验，或它们已被隐藏。</translation>
    </message>
    <message>
        <source>No points yet</source>
        <translation>暂无数据点</translation>
    </message>
    <message>
        <source>Curves appear here as trials report metrics.</source>
        <translation>试验报告指标后，曲线将显示在此处。</translation>
    </message>
    <message>
        <source>No metric has such a name</source>
        <translation>没有此名称的指标</translation>
    </message>
    <message>
        <source>Show all charts</source>
        <translation>显示所有图表</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DesktopNotices</name>
    <message>
        <source>Show the window</source>
        <translation>显示窗口</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message numerus="yes">
        <source>Thresher: %n trial(s) running</source>
        <translation>
            <numerusform>Thresher：%n 个试验运行中</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::DiffView</name>
    <message>
        <source>%1 differs, and is too large or not text.</source>
        <translation>%1 有差异，但文件过大或不是文本。</translation>
    </message>
    <message>
        <source>… and %1 more lines.</source>
        <translation>…还有 %1 行。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DiskPane</name>
    <message>
        <source>Disk use</source>
        <translation>磁盘用量</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>What</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Checkpoints of %1</source>
        <translation>%1 的检查点</translation>
    </message>
    <message>
        <source>Outputs of %1</source>
        <translation>%1 的输出</translation>
    </message>
    <message>
        <source>%1, in the trash</source>
        <translation>%1（在回收站中）</translation>
    </message>
    <message>
        <source>All checkpoints and outputs</source>
        <translation>全部检查点和输出</translation>
    </message>
    <message>
        <source>%1, with %2 free</source>
        <translation>%1，可用 %2</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Metrics, logs and code</source>
        <translation>指标、日志和代码</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DownloadDialog</name>
    <message>
        <source>Which checkpoint</source>
        <translation>选择检查点</translation>
    </message>
    <message>
        <source>The best checkpoint</source>
        <translation>最佳检查点</translation>
    </message>
    <message>
        <source>The latest checkpoint</source>
        <translation>最新检查点</translation>
    </message>
    <message>
        <source>Any checkpoints</source>
        <translation>任意检查点</translation>
    </message>
    <message>
        <source>Of which trials</source>
        <translation>试验范围</translation>
    </message>
    <message>
        <source>of the top trials:</source>
        <translation>来自排名靠前的试验：</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Download checkpoints</source>
        <translation>下载检查点</translation>
    </message>
    <message>
        <source>of trial %1</source>
        <translation>来自试验 %1</translation>
    </message>
    <message>
        <source>Number of trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Download from “%1”</source>
        <translation>从“%1”下载</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>No stored checkpoint</source>
        <translation>没有已存储的检查点</translation>
    </message>
    <message>
        <source>The files that trial %1 has written are among its outputs.</source>
        <translation>试验 %1 写出的文件在其输出中。</translation>
    </message>
    <message>
        <source>Show its outputs</source>
        <translation>显示其输出</translation>
    </message>
    <message>
        <source>The checkpoint_storage.save_* keys decide which are kept.</source>
        <translation>保留哪些检查点由 checkpoint_storage.save_* 配置项决定。</translation>
    </message>
    <message>
        <source>Choose a checkpoint, and at least one file.</source>
        <translation>请选择一个检查点和至少一个文件。</translation>
    </message>
    <message>
        <source>Choose a folder.</source>
        <translation>请选择文件夹。</translation>
    </message>
    <message>
        <source>It needs %1, but only %2 is free there.</source>
        <translation>需要 %1，但该位置仅有 %2 可用。</translation>
    </message>
    <message>
        <source>It needs %1, and %2 is free there.</source>
        <translation>需要 %1，该位置有 %2 可用。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DownloadsView</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>%1, at %2/s, %3 left</source>
        <translation>%1，速度 %2/s，剩余 %3</translation>
    </message>
    <message>
        <source>Canceled at %1</source>
        <translation>已在 %1 处取消</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>%1, and the hashes are right</source>
        <translation>%1，哈希校验通过</translation>
    </message>
    <message>
        <source>%1. Its hyperparameters and score are in thresher-origin.json there.</source>
        <translation>%1。其超参数和得分在该处的 thresher-origin.json 中。</translation>
    </message>
    <message>
        <source>Downloads</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>What</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Overwrite files that differ</source>
        <translation>覆盖内容不同的文件</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Copy the lines that load it</source>
        <translation>复制加载代码</translation>
    </message>
    <message>
        <source>The lines are on the clipboard.</source>
        <translation>代码已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Register…</source>
        <translation>注册…</translation>
    </message>
    <message>
        <source>Clear the ended ones from the list</source>
        <translation>从列表中清除已结束的项</translation>
    </message>
    <message>
        <source>Outputs of trial %1</source>
        <translation>试验 %1 的输出</translation>
    </message>
    <message>
        <source>Trial %1, step %2</source>
        <translation>试验 %1，第 %2 步</translation>
    </message>
    <message>
        <source>No downloads yet</source>
        <translation>暂无下载</translation>
    </message>
    <message>
        <source>Downloads go on in the background, and after a restart.</source>
        <translation>下载在后台进行，重启后也会继续。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DraftOpener</name>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open a config</source>
        <translation>打开配置</translation>
    </message>
    <message>
        <source>Configs (*.yaml *.yml);;All files (*)</source>
        <translation>配置 (*.yaml *.yml);;所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EditMenu</name>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>剪切</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Undo the deletion</source>
        <translation>撤销删除</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EditorPage</name>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>On this machine</source>
        <translation>在本机上</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Ctrl+Return</source>
        <translation>Ctrl+Return</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Form and YAML</source>
        <translation>表单和 YAML</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>表单</translation>
    </message>
    <message>
        <source>YAML</source>
        <translation>YAML</translation>
    </message>
    <message>
        <source>Reload from the file</source>
        <translation>从文件重新加载</translation>
    </message>
    <message>
        <source>Close this config</source>
        <translation>关闭此配置</translation>
    </message>
    <message>
        <source>Test and run here, even if servers have been added.</source>
        <translation>即使已添加服务器，也在本机测试和运行。</translation>
    </message>
    <message>
        <source>more configs under “More”</source>
        <translation>其他配置见“更多”</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Use the code as it was in experiment %1</source>
        <translation>使用实验 %1 当时的代码</translation>
    </message>
    <message>
        <source>The experiment that this was forked from is gone, so it takes its code from the folder.</source>
        <translation>派生来源的实验已不存在，因此改用文件夹中的代码。</translation>
    </message>
    <message>
        <source>The config has errors</source>
        <translation>配置有错误</translation>
    </message>
    <message>
        <source>They are listed under the YAML. The plan shows once they are mended.</source>
        <translation>错误列在 YAML 下方。修正后即可显示计划。</translation>
    </message>
    <message>
        <source>Overwrite it</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>It has not started. %1</source>
        <translation>尚未启动。%1</translation>
    </message>
    <message>
        <source>Start anyway</source>
        <translation>仍然启动</translation>
    </message>
    <message>
        <source>“%1” has changes that are not saved. Close it, and lose them?</source>
        <translation>“%1”有未保存的更改。要关闭并放弃更改吗？</translation>
    </message>
    <message>
        <source>Close it</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EffectChart</name>
    <message>
        <source>Effect of %1</source>
        <translation>%1 的影响</translation>
    </message>
    <message>
        <source>no clear effect alone</source>
        <translation>单独看无明显影响</translation>
    </message>
    <message>
        <source>likely best: %1</source>
        <translation>可能最佳：%1</translation>
    </message>
    <message>
        <source>good from %1 to %2</source>
        <translation>%1 至 %2 较好</translation>
    </message>
    <message>
        <source>With %1 = %2, a trial beats a random one %3 of the time, likely between %4 and %5.</source>
        <translation>当 %1 = %2 时，试验有 %3 的概率胜过随机试验，可能介于 %4 和 %5 之间。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EqualLengths</name>
    <message>
        <source>Results, at any length</source>
        <translation>结果（不限长度）</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>在 %1 处</translation>
    </message>
    <message>
        <source>At epoch %1</source>
        <translation>在第 %1 轮</translation>
    </message>
    <message>
        <source>At step %1</source>
        <translation>在第 %1 步</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentActions</name>
    <message>
        <source>Fork</source>
        <translation>派生</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Run again…</source>
        <translation>再次运行…</translation>
    </message>
    <message>
        <source>Search from here</source>
        <translation>由此开始搜索</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Open in TensorBoard</source>
        <translation>在 TensorBoard 中打开</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>移至项目…</translation>
    </message>
    <message>
        <source>Label…</source>
        <translation>修改标签…</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Ctrl+P</source>
        <translation>Ctrl+P</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>Cancel…</source>
        <translation>取消…</translation>
    </message>
    <message>
        <source>Kill…</source>
        <translation>强制终止…</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>取消归档</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Cancel “%1”? Its trials are asked to save and exit.</source>
        <translation>要取消“%1”吗？将要求其试验保存并退出。</translation>
    </message>
    <message>
        <source>Cancel it</source>
        <translation>取消实验</translation>
    </message>
    <message>
        <source>Kill it</source>
        <translation>强制终止</translation>
    </message>
    <message>
        <source>Kill “%1”? Its trials end at once, without saving.</source>
        <translation>要强制终止“%1”吗？其试验将立即结束且不保存。</translation>
    </message>
    <message>
        <source>Pause it</source>
        <translation>暂停它</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentDetails</name>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Smaller is better</source>
        <translation>越小越好</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>越大越好</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>by the best validation</source>
        <translation>按最佳验证值</translation>
    </message>
    <message>
        <source>by the last validation</source>
        <translation>按最后一次验证值</translation>
    </message>
    <message>
        <source>by the recent mean</source>
        <translation>按最近的均值</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Slot limit</source>
        <translation>槽位上限</translation>
    </message>
    <message>
        <source>Ranking</source>
        <translation>排名</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentMedia</name>
    <message>
        <source>The best trials that have media. Select trials in the table to see those.</source>
        <translation>有媒体的最佳试验。在表格中选择试验即可查看它们。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentModel</name>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Paused itself</source>
        <translation>已自行暂停</translation>
    </message>
    <message>
        <source>Is a larger %1 better?</source>
        <translation>%1 是否越大越好？</translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n 个失败</numerusform>
        </translation>
    </message>
    <message>
        <source>Trials that have ended: %1 of %2</source>
        <translation>已结束的试验：%1 / %2</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>创建时间</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentNotices</name>
    <message>
        <source>Is a larger %1 better? It rises as the trials train, and the config does not say. Resume goes on with smaller.</source>
        <translation>%1 是越大越好吗？它随试验训练而上升，而配置中没有说明。点击“继续”将按越小越好进行。</translation>
    </message>
    <message>
        <source>Is a larger %1 better? It rises with training, and the config does not say. Until you do, smaller is.</source>
        <translation>%1 是越大越好吗？它随训练上升，而配置中没有说明。在您回答之前，按越小越好计算。</translation>
    </message>
    <message numerus="yes">
        <source>%n notice(s)</source>
        <translation>
            <numerusform>%n 条提示</numerusform>
        </translation>
    </message>
    <message>
        <source>… and %1 more.</source>
        <translation>…还有 %1 项。</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>越大越好</translation>
    </message>
    <message>
        <source>Show the servers</source>
        <translation>查看服务器</translation>
    </message>
    <message>
        <source>Show a failed trial</source>
        <translation>查看失败的试验</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentPage</name>
    <message>
        <source>revision %1</source>
        <translation>修订版 %1</translation>
    </message>
    <message>
        <source>project %1</source>
        <translation>项目 %1</translation>
    </message>
    <message>
        <source>Add a trial…</source>
        <translation>添加试验…</translation>
    </message>
    <message>
        <source>Recheck the best…</source>
        <translation>复核最佳取值…</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Steer…</source>
        <translation>调整…</translation>
    </message>
    <message>
        <source>job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentStatus</name>
    <message numerus="yes">
        <source>%n queued</source>
        <translation>
            <numerusform>%n 个排队中</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n running</source>
        <translation>
            <numerusform>%n 个运行中</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n paused</source>
        <translation>
            <numerusform>%n 个已暂停</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n stopped</source>
        <translation>
            <numerusform>%n 个已停止</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n completed</source>
        <translation>
            <numerusform>%n 个已完成</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n canceled</source>
        <translation>
            <numerusform>%n 个已取消</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n 个失败</numerusform>
        </translation>
    </message>
    <message>
        <source>A trial&apos;s result is its best validation so far.</source>
        <translation>试验的结果是它迄今最好的一次验证。</translation>
    </message>
    <message>
        <source>A trial&apos;s result is its last validation.</source>
        <translation>试验的结果是它的最后一次验证。</translation>
    </message>
    <message>
        <source>A trial&apos;s result is the mean of its recent validations.</source>
        <translation>试验的结果是它最近几次验证的平均值。</translation>
    </message>
    <message>
        <source>The best trial is among those that have trained furthest. A rung compares the values at its own length, so its numbers may differ from this one.</source>
        <translation>最佳试验出自训练得最久的那些试验。层级比较的是其自身长度处的值，因此其数值可能与此不同。</translation>
    </message>
    <message>
        <source>“Notes and config” changes the direction and the score.</source>
        <translation>可在“备注和配置”中更改方向和得分方式。</translation>
    </message>
    <message>
        <source>A click shows these trials.</source>
        <translation>点击可显示这些试验。</translation>
    </message>
    <message numerus="yes">
        <source>%n waiting</source>
        <translation>
            <numerusform>%n 个等待晋级</numerusform>
        </translation>
    </message>
    <message>
        <source>They wait at a rung, and may yet be promoted.</source>
        <translation>它们在某一层级等待，仍可能晋级。</translation>
    </message>
    <message>
        <source>Smaller %1 is better</source>
        <translation>%1 越小越好</translation>
    </message>
    <message>
        <source>Larger %1 is better</source>
        <translation>%1 越大越好</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentTable</name>
    <message>
        <source>Experiments</source>
        <translation>实验</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentTabs</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Rungs</source>
        <translation>层级</translation>
    </message>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行坐标</translation>
    </message>
    <message>
        <source>Scatter</source>
        <translation>散点图</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>纪录</translation>
    </message>
    <message>
        <source>Insights</source>
        <translation>洞察</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>Notes and config</source>
        <translation>备注和配置</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentsPage</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search names, labels and notes</source>
        <translation>搜索名称、标签和备注</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Show archived</source>
        <translation>显示已归档</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Show their trials</source>
        <translation>显示其试验</translation>
    </message>
    <message>
        <source>Compare their best trials</source>
        <translation>对比各自的最佳试验</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>All states</source>
        <translation>所有状态</translation>
    </message>
    <message>
        <source>With problems</source>
        <translation>有问题的</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Pause, archive, label, move or delete the selected experiments</source>
        <translation>暂停、归档、标记、移动或删除所选实验</translation>
    </message>
    <message>
        <source>Trash…</source>
        <translation>回收站…</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>All projects</source>
        <translation>所有项目</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>无项目</translation>
    </message>
    <message numerus="yes">
        <source>%n listed</source>
        <translation>
            <numerusform>列出 %n 个</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n selected</source>
        <translation>
            <numerusform>已选 %n 个</numerusform>
        </translation>
    </message>
    <message>
        <source>No experiment matches</source>
        <translation>没有匹配的实验</translation>
    </message>
    <message>
        <source>Show all experiments</source>
        <translation>显示所有实验</translation>
    </message>
    <message>
        <source>No experiments yet</source>
        <translation>暂无实验</translation>
    </message>
    <message>
        <source>Drop a project&apos;s folder or a config on this window to begin.</source>
        <translation>将项目文件夹或配置拖放到此窗口即可开始。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExportDialog</name>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Font</source>
        <translation>字体</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export the chart</source>
        <translation>导出图表</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>PDF, as vectors</source>
        <translation>PDF（矢量）</translation>
    </message>
    <message>
        <source>SVG, as vectors</source>
        <translation>SVG（矢量）</translation>
    </message>
    <message>
        <source>CSV of every point</source>
        <translation>CSV（所有数据点）</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>分辨率</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>%1 exists already.</source>
        <translation>%1 已存在。</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>Saved as %1 (%2).</source>
        <translation>已保存为 %1（%2）。</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FigureOptions</name>
    <message>
        <source>Title of x</source>
        <translation>x 轴标题</translation>
    </message>
    <message>
        <source>Title of y</source>
        <translation>y 轴标题</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Rung lines</source>
        <translation>层级线</translation>
    </message>
    <message>
        <source>Markers</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Unselected trials</source>
        <translation>未选中的试验</translation>
    </message>
    <message>
        <source>Line styles</source>
        <translation>线型</translation>
    </message>
    <message>
        <source>Distinct colours for the ticked curves</source>
        <translation>为勾选的曲线使用易区分的颜色</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>坐标轴</translation>
    </message>
    <message>
        <source>Legend: tick the entries, and click to rename</source>
        <translation>图例：勾选条目，点击可重命名</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FilesPane</name>
    <message>
        <source>Files to be sent</source>
        <translation>待发送的文件</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Files: %1, %2 in all, the largest first. From %3</source>
        <translation>文件：%1 个，共 %2，按从大到小排列。来自 %3</translation>
    </message>
    <message>
        <source>No files to show</source>
        <translation>没有可显示的文件</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FilterField</name>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter, such as: acc&gt;0.7 !failed</source>
        <translation>筛选，例如：acc&gt;0.7 !failed</translation>
    </message>
    <message>
        <source>All terms must hold. For example:</source>
        <translation>所有条件都须满足。例如：</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FrozenTable</name>
    <message>
        <source>First columns</source>
        <translation>前几列</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GpuChart</name>
    <message>
        <source>minutes</source>
        <translation>分钟</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GroupingChoice</name>
    <message>
        <source>Grouping</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Groups are compared by their trials&apos; values at this length.</source>
        <translation>各组按其试验在此长度处的值进行比较。</translation>
    </message>
    <message>
        <source>Average over %1</source>
        <translation>对 %1 取平均</translation>
    </message>
    <message>
        <source>Group by %1</source>
        <translation>按 %1 分组</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>Group by another column…</source>
        <translation>按其他列分组…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GroupsPane</name>
    <message>
        <source>Metric of the groups</source>
        <translation>分组的指标</translation>
    </message>
    <message>
        <source>Length at which the groups are compared</source>
        <translation>对比各组时的训练长度</translation>
    </message>
    <message>
        <source>Results, at any length</source>
        <translation>结果（不限长度）</translation>
    </message>
    <message>
        <source>At epoch %1</source>
        <translation>在第 %1 轮</translation>
    </message>
    <message>
        <source>At step %1</source>
        <translation>在第 %1 步</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GroupsTable</name>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>组</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Lower quartile</source>
        <translation>下四分位数</translation>
    </message>
    <message>
        <source>Upper quartile</source>
        <translation>上四分位数</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Std. dev.</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Got this far</source>
        <translation>达到此长度</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Diverged</source>
        <translation>已发散</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
</context>
<context>
    <name>thresher::gui::HistogramView</name>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
</context>
<context>
    <name>thresher::gui::IdleGpuHint</name>
    <message>
        <source>Slow loading of data, or small batches, are the usual causes.</source>
        <translation>常见原因是数据加载缓慢或批次太小。</translation>
    </message>
    <message>
        <source>This trial leaves its GPU mostly idle: under %1 busy on average.</source>
        <translation>此试验的 GPU 大多处于空闲：平均利用率低于 %1。</translation>
    </message>
    <message numerus="yes">
        <source>%n recent trial(s) left the GPU mostly idle: under %1 busy on average.</source>
        <translation>
            <numerusform>最近有 %n 个试验的 GPU 大多处于空闲：平均利用率低于 %1。</numerusform>
        </translation>
    </message>
    <message>
        <source>Show the idlest</source>
        <translation>显示最空闲的试验</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ImportanceChart</name>
    <message>
        <source>Importance</source>
        <translation>重要性</translation>
    </message>
    <message>
        <source>%1 accounts for %2 of what the hyperparameters do, likely between %3 and %4.</source>
        <translation>%1 占超参数总影响的 %2，可能介于 %3 和 %4 之间。</translation>
    </message>
    <message>
        <source>The results cannot tell it apart from: %1.</source>
        <translation>根据现有结果无法将它与这些区分：%1。</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>名次</translation>
    </message>
    <message>
        <source>Importance, and its likely range</source>
        <translation>重要性及其可能范围</translation>
    </message>
</context>
<context>
    <name>thresher::gui::InsightsPane</name>
    <message>
        <source>Higher is better: how often a trial with this value beats a random one. The shading is the likely range.</source>
        <translation>越高越好：取该值的试验胜过随机试验的概率。阴影为可能范围。</translation>
    </message>
    <message>
        <source>Effects</source>
        <translation>影响</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Nothing to tell yet</source>
        <translation>暂时无法判断</translation>
    </message>
</context>
<context>
    <name>thresher::gui::JobDialog</name>
    <message>
        <source>Run a command</source>
        <translation>运行命令</translation>
    </message>
    <message>
        <source>It runs once, in a copy of the folder, as soon as slots are free. Its log, metrics and outputs are kept.</source>
        <translation>有空闲槽位时，它会在文件夹的副本中运行一次。其日志、指标和输出都会保留。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>As its script</source>
        <translation>同其脚本</translation>
    </message>
    <message>
        <source>At once</source>
        <translation>立即</translation>
    </message>
    <message>
        <source>Build it from the project&apos;s requirements</source>
        <translation>按项目的依赖清单构建</translation>
    </message>
    <message>
        <source>Slots</source>
        <translation>槽位</translation>
    </message>
    <message>
        <source>After %1</source>
        <translation>在 %1 之后</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Python environment</source>
        <translation>Python 环境</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LabelsDialog</name>
    <message numerus="yes">
        <source>Label %n experiment(s)</source>
        <translation>
            <numerusform>修改 %n 个实验的标签</numerusform>
        </translation>
    </message>
    <message>
        <source>Their other labels stay.</source>
        <translation>其他标签保持不变。</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Labels to add</source>
        <translation>要添加的标签</translation>
    </message>
    <message>
        <source>With commas between them</source>
        <translation>用逗号分隔</translation>
    </message>
    <message>
        <source>Labels to remove</source>
        <translation>要移除的标签</translation>
    </message>
    <message>
        <source>Of these: %1</source>
        <translation>现有：%1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LeaderboardTable</name>
    <message>
        <source>Trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Colour by this column</source>
        <translation>按此列着色</translation>
    </message>
    <message>
        <source>Group by this column</source>
        <translation>按此列分组</translation>
    </message>
    <message>
        <source>Hide this column</source>
        <translation>隐藏此列</translation>
    </message>
    <message>
        <source>Choose the columns…</source>
        <translation>选择列…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LeaderboardView</name>
    <message>
        <source>Clear the brushes</source>
        <translation>清除刷选</translation>
    </message>
    <message>
        <source>Search here…</source>
        <translation>在此搜索…</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n 个试验</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n trial(s)</source>
        <translation>
            <numerusform>%n 个试验中的 %1 个</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 hidden</source>
        <translation>已隐藏 %1 个</translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>已选 %1 个</translation>
    </message>
    <message>
        <source>the best %1 groups</source>
        <translation>最佳的 %1 个组</translation>
    </message>
    <message>
        <source>No trial matches</source>
        <translation>没有匹配的试验</translation>
    </message>
    <message>
        <source>Show all trials</source>
        <translation>显示所有试验</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LeavingDialog</name>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>%1 cannot be reached, and goes on until it has heard of the pause.</source>
        <translation>无法连接 %1，它在得知暂停之前会继续运行。</translation>
    </message>
    <message>
        <source>Quit, and let them go on</source>
        <translation>退出，让它们继续</translation>
    </message>
    <message>
        <source>Your searches go on</source>
        <translation>您的搜索会继续</translation>
    </message>
    <message>
        <source>Stay</source>
        <translation>留下</translation>
    </message>
    <message>
        <source>Pause them, and quit</source>
        <translation>暂停并退出</translation>
    </message>
    <message>
        <source>It needs the master to start trials, and that runs only while this machine is awake.</source>
        <translation>它需要主控来启动试验，而主控只在本机未休眠时运行。</translation>
    </message>
    <message>
        <source>It goes on by itself on %1, also while this machine sleeps.</source>
        <translation>它会在 %1 上自行继续，本机休眠时也是如此。</translation>
    </message>
    <message>
        <source>It runs on this machine, for as long as that is awake.</source>
        <translation>它在本机上运行，只要本机未休眠。</translation>
    </message>
    <message>
        <source>About %1 are left.</source>
        <translation>大约还需 %1。</translation>
    </message>
    <message>
        <source>It is too early to say for how long.</source>
        <translation>现在还无法估计需要多久。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LogText</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LogView</name>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Search the whole log</source>
        <translation>搜索完整日志</translation>
    </message>
    <message>
        <source>Fold repeated restarts</source>
        <translation>折叠重复的重启</translation>
    </message>
    <message>
        <source>Lines that match: %1</source>
        <translation>匹配的行数：%1</translation>
    </message>
    <message>
        <source>[Lines are left out here. `thresher trial logs %1` prints them all.]</source>
        <translation>[此处省略了部分行。`thresher trial logs %1` 可输出全部内容。]</translation>
    </message>
    <message>
        <source>It has not started yet</source>
        <translation>尚未开始</translation>
    </message>
    <message>
        <source>No line matches</source>
        <translation>没有匹配的行</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MainWindow</name>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation>Ctrl+Shift+O</translation>
    </message>
    <message>
        <source>Open a config…</source>
        <translation>打开配置…</translation>
    </message>
    <message>
        <source>Run a command…</source>
        <translation>运行命令…</translation>
    </message>
    <message>
        <source>Ctrl+J</source>
        <translation>Ctrl+J</translation>
    </message>
    <message>
        <source>Run the demo</source>
        <translation>运行演示</translation>
    </message>
    <message>
        <source>Add a server…</source>
        <translation>添加服务器…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ManualWindow</name>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MarkActions</name>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n 个试验</numerusform>
        </translation>
    </message>
    <message>
        <source>Tags are separated by commas.</source>
        <translation>标签之间用逗号分隔。</translation>
    </message>
    <message>
        <source>Tags are separated by commas. A name or notes replace those of each trial; an empty field changes nothing.</source>
        <translation>标签之间用逗号分隔。名称或备注会替换每个试验原有的内容；留空则不作更改。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Remove tags</source>
        <translation>移除标签</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Add tags</source>
        <translation>添加标签</translation>
    </message>
    <message>
        <source>Name, tags and notes…</source>
        <translation>名称、标签和备注…</translation>
    </message>
    <message>
        <source>Remove the star</source>
        <translation>取消星标</translation>
    </message>
    <message>
        <source>Add a star</source>
        <translation>加星标</translation>
    </message>
    <message>
        <source>Show in the charts</source>
        <translation>在图表中显示</translation>
    </message>
    <message>
        <source>Hide from the charts</source>
        <translation>在图表中隐藏</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MasterLogPane</name>
    <message>
        <source>The master&apos;s log</source>
        <translation>主控日志</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaBoard</name>
    <message>
        <source>In the batch</source>
        <translation>批次中的序号</translation>
    </message>
    <message numerus="yes">
        <source>The first %n trial(s)</source>
        <translation>
            <numerusform>前 %n 个试验</numerusform>
        </translation>
    </message>
    <message>
        <source>No media</source>
        <translation>没有媒体</translation>
    </message>
    <message>
        <source>Images, audio, video, histograms, tables and text show here as a run reports them.</source>
        <translation>运行报告的图像、音频、视频、直方图、表格和文本会显示在这里。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaNames</name>
    <message>
        <source>Search the media</source>
        <translation>搜索媒体</translation>
    </message>
    <message>
        <source>Search names</source>
        <translation>搜索名称</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Audio</source>
        <translation>音频</translation>
    </message>
    <message>
        <source>Video</source>
        <translation>视频</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaTile</name>
    <message>
        <source>Open in another program</source>
        <translation>用其他程序打开</translation>
    </message>
    <message>
        <source>Show at full size</source>
        <translation>全尺寸显示</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>This trial has nothing at step %1, and shows step %2.</source>
        <translation>此试验在第 %1 步没有内容，显示的是第 %2 步。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>It has reported nothing under this name.</source>
        <translation>它没有以此名称报告任何内容。</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaViewer</name>
    <message>
        <source>Previous tile</source>
        <translation>上一项</translation>
    </message>
    <message>
        <source>Next tile</source>
        <translation>下一项</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MenuBar</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Use a master on a server…</source>
        <translation>使用服务器上的主控…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>E&amp;xperiment</source>
        <translation>实验(&amp;X)</translation>
    </message>
    <message>
        <source>Desktop notices</source>
        <translation>桌面通知</translation>
    </message>
    <message>
        <source>Reset the layout</source>
        <translation>重置布局</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>Ctrl+?</source>
        <translation>Ctrl+?</translation>
    </message>
    <message>
        <source>Open the workspace&apos;s folder</source>
        <translation>打开工作区文件夹</translation>
    </message>
    <message>
        <source>Show the master&apos;s log</source>
        <translation>显示主控日志</translation>
    </message>
    <message>
        <source>About Thresher</source>
        <translation>关于 Thresher</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>As the desktop</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ModelsPage</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Delete the model…</source>
        <translation>删除模型…</translation>
    </message>
    <message>
        <source>Delete the model “%1” with all its versions? Clean-up may then remove their checkpoints.</source>
        <translation>要删除模型“%1”及其所有版本吗？此后清理时可能会删除它们的检查点。</translation>
    </message>
    <message>
        <source>Delete it</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>Warm-start</source>
        <translation>热启动</translation>
    </message>
    <message>
        <source>Open the trial</source>
        <translation>打开试验</translation>
    </message>
    <message>
        <source>Delete the version…</source>
        <translation>删除版本…</translation>
    </message>
    <message>
        <source>Delete version %1? Clean-up may then remove its checkpoint.</source>
        <translation>要删除版本 %1 吗？此后清理时可能会删除其检查点。</translation>
    </message>
    <message>
        <source>No models yet</source>
        <translation>暂无模型</translation>
    </message>
    <message>
        <source>Register a checkpoint from a trial&apos;s page, or after a download. Clean-up then leaves it alone.</source>
        <translation>可在试验页面或下载完成后注册检查点。注册后，清理时会将其保留。</translation>
    </message>
    <message>
        <source>Version %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>No version yet</source>
        <translation>暂无版本</translation>
    </message>
</context>
<context>
    <name>thresher::gui::NoticeArea</name>
    <message>
        <source>Show it</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Take over…</source>
        <translation>接管…</translation>
    </message>
    <message>
        <source>Make this copy the original? The other workspace loses its servers, and runs there that this copy does not know of are ended. Active experiments are paused.</source>
        <translation>将此副本设为原工作区？另一个工作区将失去其服务器，服务器上此副本不知道的运行将被结束。活动的实验将被暂停。</translation>
    </message>
    <message>
        <source>Take over</source>
        <translation>接管</translation>
    </message>
    <message>
        <source>Start the master</source>
        <translation>启动主控</translation>
    </message>
    <message>
        <source>%1 is offline. Its trials go on, and nothing of theirs is lost.</source>
        <translation>%1 已离线。其试验仍在继续，不会丢失任何数据。</translation>
    </message>
    <message>
        <source>Show the servers</source>
        <translation>查看服务器</translation>
    </message>
    <message>
        <source>“%1” is in the trash for a week.</source>
        <translation>“%1”将在回收站中保留一周。</translation>
    </message>
    <message>
        <source>%1 experiments are in the trash for a week.</source>
        <translation>%1 个实验将在回收站中保留一周。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>It is version %1 of “%2”.</source>
        <translation>已注册为“%2”的版本 %1。</translation>
    </message>
    <message>
        <source>Show the models</source>
        <translation>查看模型</translation>
    </message>
</context>
<context>
    <name>thresher::gui::NoticeBar</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ObjectivePicker</name>
    <message>
        <source>Objective</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Minimise</source>
        <translation>最小化</translation>
    </message>
    <message>
        <source>Maximise</source>
        <translation>最大化</translation>
    </message>
    <message>
        <source>Choose one</source>
        <translation>请选择</translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputPreview</name>
    <message>
        <source>Choose a file to look into it. Images, text, JSON and CSV have a preview.</source>
        <translation>选择文件以查看内容。图像、文本、JSON 和 CSV 可以预览。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputTree</name>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %n smaller one(s)</source>
        <translation>
            <numerusform>…以及 %n 个更小的条目</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputsPane</name>
    <message>
        <source>Search the outputs</source>
        <translation>搜索输出</translation>
    </message>
    <message>
        <source>Search paths</source>
        <translation>搜索路径</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Delete all…</source>
        <translation>全部删除…</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s), %1</source>
        <translation>
            <numerusform>%n 个文件，%1</numerusform>
        </translation>
    </message>
    <message>
        <source>No outputs</source>
        <translation>没有输出</translation>
    </message>
    <message>
        <source>The files that a run writes show here once it has ended.</source>
        <translation>运行写出的文件会在它结束后显示在这里。</translation>
    </message>
    <message>
        <source>No file matches</source>
        <translation>没有匹配的文件</translation>
    </message>
    <message>
        <source>Delete the outputs of trial %1 for good? Its checkpoints stay.</source>
        <translation>永久删除试验 %1 的输出？其检查点会保留。</translation>
    </message>
    <message>
        <source>Delete them</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PageStack</name>
    <message>
        <source>Downloads</source>
        <translation>下载</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PairDiffs</name>
    <message>
        <source>Trial %1 has recorded no packages.</source>
        <translation>试验 %1 没有记录软件包。</translation>
    </message>
    <message>
        <source>Add a second trial</source>
        <translation>请再添加一个试验</translation>
    </message>
    <message>
        <source>Select trials of any experiment, and press Compare.</source>
        <translation>在任意实验中选择试验，然后点击“对比”。</translation>
    </message>
    <message>
        <source>There is no difference</source>
        <translation>没有差异</translation>
    </message>
    <message>
        <source>From</source>
        <translation>从</translation>
    </message>
    <message>
        <source>To</source>
        <translation>到</translation>
    </message>
    <message>
        <source>Differences in the code</source>
        <translation>代码差异</translation>
    </message>
    <message>
        <source>Differences in the packages</source>
        <translation>软件包的差异</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ParallelChart</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行坐标</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ParallelPane</name>
    <message>
        <source>Drag along an axis to narrow the trials in every view, and click it to undo that. Drag a title to move its axis.</source>
        <translation>沿坐标轴拖动可在所有视图中缩小试验范围，单击该轴可撤销。拖动标题可移动坐标轴。</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>坐标轴</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PictureView</name>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
</context>
<context>
    <name>thresher::gui::Placeholder</name>
    <message>
        <source>Loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>This could not be loaded</source>
        <translation>无法加载</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PlanView</name>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Bracket %1</source>
        <translation>赛组 %1</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s), for about %1 of the cost of training them all in full</source>
        <translation>
            <numerusform>%n 个试验，开销约为全部完整训练的 %1</numerusform>
        </translation>
    </message>
    <message>
        <source>to their end</source>
        <translation>直至结束</translation>
    </message>
    <message>
        <source>to %1</source>
        <translation>至 %1</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n 个试验</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::Plot</name>
    <message>
        <source>Ctrl and the wheel zoom. Drag to pan, with Shift to zoom to a box. Double-click to undo that. The arrow keys, + and − and Home do the same.</source>
        <translation>按住 Ctrl 滚动滚轮可缩放。拖动可平移，按住 Shift 拖动可框选缩放。双击可复原。方向键、+、− 和 Home 键作用相同。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PlotTip</name>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ProblemList</name>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Go to line %1</source>
        <translation>转到第 %1 行</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ProjectDialog</name>
    <message numerus="yes">
        <source>Move %n experiment(s) to a project</source>
        <translation>
            <numerusform>将 %n 个实验移至项目</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose a project, or type a new name. With no name, they belong to none.</source>
        <translation>选择一个项目，或输入新名称。留空则不属于任何项目。</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
</context>
<context>
    <name>thresher::gui::QuestionCard</name>
    <message>
        <source>Several quantities fit %1. Which is the objective?</source>
        <translation>有多个量符合 %1。哪一个是目标？</translation>
    </message>
    <message>
        <source>A result every %1</source>
        <translation>每 %1 一个结果</translation>
    </message>
    <message>
        <source>Another number</source>
        <translation>其他数值</translation>
    </message>
</context>
<context>
    <name>thresher::gui::QueuePane</name>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>Why it waits</source>
        <translation>等待原因</translation>
    </message>
    <message>
        <source>Nothing is waiting</source>
        <translation>没有等待中的试验</translation>
    </message>
    <message>
        <source>Trials that wait for a slot show here, each with its reason.</source>
        <translation>等待槽位的试验及其等待原因会显示在此处。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RecheckDialog</name>
    <message>
        <source>Recheck the best</source>
        <translation>复核最佳取值</translation>
    </message>
    <message>
        <source>The best result of a search is partly luck. A new experiment trains its best settings in full with fresh seeds, and ranks them by their mean.</source>
        <translation>搜索的最佳结果部分出于运气。新实验将用新的种子完整训练最佳的几组取值，并按均值排名。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Best settings</source>
        <translation>最佳取值组数</translation>
    </message>
    <message>
        <source>Seeds for each</source>
        <translation>每组种子数</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RecordsPane</name>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>纪录</translation>
    </message>
    <message>
        <source>The line is the record among all validations. Each dot is a trial&apos;s own record.</source>
        <translation>折线是所有验证结果中的纪录。每个点是一个试验自身的纪录。</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>time since the start</source>
        <translation>开始后经过的时间</translation>
    </message>
    <message>
        <source>No results yet</source>
        <translation>暂无结果</translation>
    </message>
    <message>
        <source>Each trial gets a dot once it has validated.</source>
        <translation>每个试验完成验证后会显示为一个点。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ReportDialog</name>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>Config, without secrets</source>
        <translation>配置（不含机密）</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>生成报告</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>What you have found, for the top of the report</source>
        <translation>你的发现，将放在报告开头</translation>
    </message>
    <message>
        <source>Include</source>
        <translation>包含</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Name a file for the report.</source>
        <translation>请为报告指定一个文件。</translation>
    </message>
    <message>
        <source>%1 exists already.</source>
        <translation>%1 已存在。</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>Saved as %1 (%2).</source>
        <translation>已保存为 %1（%2）。</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RungLadder</name>
    <message>
        <source>Rung ladder</source>
        <translation>层级阶梯图</translation>
    </message>
    <message>
        <source>Bracket %1</source>
        <translation>赛组 %1</translation>
    </message>
    <message>
        <source>By hand</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>To their end</source>
        <translation>直至结束</translation>
    </message>
    <message>
        <source>%1 of %2 passed</source>
        <translation>%1 / %2 通过</translation>
    </message>
    <message>
        <source>best at this length %1</source>
        <translation>此长度处最佳 %1</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>已通过</translation>
    </message>
    <message>
        <source>On its way</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed or left</source>
        <translation>失败或退出</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RungsPane</name>
    <message>
        <source>A rung judges the value at its length. A trial&apos;s result may be from another length.</source>
        <translation>层级按其长度处的值评判。试验的结果可能来自其他长度。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ScatterPane</name>
    <message>
        <source>Scatter</source>
        <translation>散点图</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Fit outliers</source>
        <translation>包含离群值</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Larger dots have trained longer</source>
        <translation>点越大，训练越久</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s) without a value to draw</source>
        <translation>
            <numerusform>%n 个试验没有可绘制的值</numerusform>
        </translation>
    </message>
    <message>
        <source>No trial matches</source>
        <translation>没有匹配的试验</translation>
    </message>
    <message>
        <source>Each trial gets a dot once it has both values.</source>
        <translation>试验有了这两个值后便会显示为一个点。</translation>
    </message>
    <message>
        <source>No results yet</source>
        <translation>暂无结果</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServerForm</name>
    <message>
        <source>This is the login node of a Slurm cluster</source>
        <translation>这是 Slurm 集群的登录节点</translation>
    </message>
    <message>
        <source>Data folder</source>
        <translation>数据文件夹</translation>
    </message>
    <message>
        <source>Storage budget, in GB</source>
        <translation>存储配额（GB）</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>python3, or a path such as ~/venv/bin/python</source>
        <translation>python3，或 ~/venv/bin/python 等路径</translation>
    </message>
    <message>
        <source>Set-up commands</source>
        <translation>初始化命令</translation>
    </message>
    <message>
        <source>Such as: module load cuda &amp;&amp; conda activate lab</source>
        <translation>例如：module load cuda &amp;&amp; conda activate lab</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>NAME=value, a line each</source>
        <translation>NAME=value，每行一个</translation>
    </message>
    <message>
        <source>Proxy</source>
        <translation>网络代理</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>None: it takes the experiments without one</source>
        <translation>无：接受未指定标签的实验</translation>
    </message>
    <message>
        <source>Allowed GPUs</source>
        <translation>允许使用的 GPU</translation>
    </message>
    <message>
        <source>All, or such as: 0, 1, 3</source>
        <translation>全部，或例如：0, 1, 3</translation>
    </message>
    <message>
        <source>GPUs to leave free</source>
        <translation>保持空闲的 GPU 数</translation>
    </message>
    <message>
        <source>Trials on each GPU</source>
        <translation>每块 GPU 的试验数</translation>
    </message>
    <message>
        <source>Cool-down, in seconds</source>
        <translation>冷却时间（秒）</translation>
    </message>
    <message>
        <source>CPU slots instead</source>
        <translation>改用 CPU 槽位</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Network interface</source>
        <translation>网络接口</translation>
    </message>
    <message>
        <source>The first that reaches the other servers</source>
        <translation>第一个能连通其他服务器的接口</translation>
    </message>
    <message>
        <source>Containers</source>
        <translation>容器</translation>
    </message>
    <message>
        <source>auto, apptainer, docker or none</source>
        <translation>auto、apptainer、docker 或 none</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>The cluster&apos;s default</source>
        <translation>集群的默认值</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时限</translation>
    </message>
    <message>
        <source>Most jobs at a time</source>
        <translation>同时作业数上限</translation>
    </message>
    <message>
        <source>Nodes in a job</source>
        <translation>每个作业的节点数</translation>
    </message>
    <message>
        <source>GPUs on each node</source>
        <translation>每个节点的 GPU 数</translation>
    </message>
    <message>
        <source>GPU type</source>
        <translation>GPU 类型</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Cores on each node</source>
        <translation>每个节点的核心数</translation>
    </message>
    <message>
        <source>4 for each GPU</source>
        <translation>每个 GPU 4 个</translation>
    </message>
    <message>
        <source>Memory on each node</source>
        <translation>每个节点的内存</translation>
    </message>
    <message>
        <source>Options for sbatch</source>
        <translation>sbatch 的选项</translation>
    </message>
    <message>
        <source>Such as: --qos=long</source>
        <translation>例如：--qos=long</translation>
    </message>
    <message>
        <source>Seconds to save before the limit</source>
        <translation>时限前用于保存的秒数</translation>
    </message>
    <message>
        <source>Seconds that a job may idle</source>
        <translation>作业可空闲的秒数</translation>
    </message>
    <message>
        <source>Kinds of settings</source>
        <translation>设置的类别</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Slots and network</source>
        <translation>槽位和网络</translation>
    </message>
    <message>
        <source>Slurm</source>
        <translation>Slurm</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServerSettingsDialog</name>
    <message>
        <source>Settings of %1</source>
        <translation>%1 的设置</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServerTaskDialog</name>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServersPage</name>
    <message>
        <source>Offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Disk full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>Draining</source>
        <translation>排空中</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>已禁用</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Slots</source>
        <translation>槽位</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Free disk</source>
        <translation>可用空间</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>代理程序</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Disk use</source>
        <translation>磁盘用量</translation>
    </message>
    <message>
        <source>The master&apos;s log</source>
        <translation>主控日志</translation>
    </message>
    <message>
        <source>%1, in %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>Submits no jobs</source>
        <translation>不提交作业</translation>
    </message>
    <message>
        <source>Job waits</source>
        <translation>作业等待中</translation>
    </message>
    <message>
        <source>Job ends</source>
        <translation>作业结束中</translation>
    </message>
    <message>
        <source>No job</source>
        <translation>无作业</translation>
    </message>
    <message>
        <source>Driver fails</source>
        <translation>驱动故障</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>Check…</source>
        <translation>检查…</translation>
    </message>
    <message>
        <source>Enable</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>Drain: start nothing new</source>
        <translation>排空：不再启动新试验</translation>
    </message>
    <message>
        <source>Disable: move its trials away</source>
        <translation>禁用：迁出其试验</translation>
    </message>
    <message>
        <source>Upgrade the agent…</source>
        <translation>升级代理程序…</translation>
    </message>
    <message>
        <source>Upgrade %1</source>
        <translation>升级 %1</translation>
    </message>
    <message>
        <source>It runs %1.</source>
        <translation>现在运行的是 %1。</translation>
    </message>
    <message>
        <source>Install the libtorch trainer…</source>
        <translation>安装 libtorch 训练器…</translation>
    </message>
    <message>
        <source>Install the trainer on %1</source>
        <translation>在 %1 上安装训练器</translation>
    </message>
    <message>
        <source>thresher-train is installed. With its libraries, it takes %1.</source>
        <translation>thresher-train 已安装，连同依赖库共占用 %1。</translation>
    </message>
    <message>
        <source>Install rclone, for buckets…</source>
        <translation>安装 rclone（用于存储桶）…</translation>
    </message>
    <message>
        <source>Install rclone on %1</source>
        <translation>在 %1 上安装 rclone</translation>
    </message>
    <message>
        <source>rclone is installed. It takes %1.</source>
        <translation>rclone 已安装，占用 %1。</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Add a server…</source>
        <translation>添加服务器…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Connect now</source>
        <translation>立即连接</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Check of %1</source>
        <translation>检查 %1</translation>
    </message>
    <message>
        <source>%1 still has runs or checkpoints. Its trials would start again elsewhere, and Thresher would no longer reach those checkpoints. Give them up?</source>
        <translation>%1 上仍有运行或检查点。其试验将在别处重新开始，且 Thresher 将无法再访问这些检查点。要放弃它们吗？</translation>
    </message>
    <message>
        <source>Remove %1? An agent that Thresher has put there is uninstalled.</source>
        <translation>要移除 %1 吗？由 Thresher 安装在其上的代理程序将被卸载。</translation>
    </message>
    <message>
        <source>Give them up</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Remove it</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SheetView</name>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ShortcutsDialog</name>
    <message>
        <source>In a config</source>
        <translation>在配置中</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Complete a word</source>
        <translation>补全单词</translation>
    </message>
    <message>
        <source>Comment lines out or in</source>
        <translation>注释或取消注释行</translation>
    </message>
    <message>
        <source>Close this config</source>
        <translation>关闭此配置</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SideBySideModel</name>
    <message>
        <source>Smaller is better</source>
        <translation>越小越好</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>越大越好</translation>
    </message>
    <message>
        <source>%1 is the best</source>
        <translation>%1 最好</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SideBySidePane</name>
    <message>
        <source>Only what differs</source>
        <translation>仅显示差异</translation>
    </message>
    <message>
        <source>Metrics at each trial&apos;s result</source>
        <translation>各试验取得结果时的指标</translation>
    </message>
    <message>
        <source>Last values</source>
        <translation>最后的值</translation>
    </message>
    <message>
        <source>Lowest values</source>
        <translation>最低值</translation>
    </message>
    <message>
        <source>Highest values</source>
        <translation>最高值</translation>
    </message>
    <message>
        <source>Values at the best validation</source>
        <translation>最佳验证时的值</translation>
    </message>
    <message>
        <source>These trials have not trained equally long.</source>
        <translation>这些试验的训练长度不同。</translation>
    </message>
    <message>
        <source>Search the rows</source>
        <translation>搜索行</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>There is no difference</source>
        <translation>没有差异</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>Values side by side</source>
        <translation>并排的数值</translation>
    </message>
    <message>
        <source>Which value of each metric</source>
        <translation>每个指标取哪个值</translation>
    </message>
    <message>
        <source>Differences in the config</source>
        <translation>配置差异</translation>
    </message>
    <message>
        <source>Marked where it differs from the first trial</source>
        <translation>与第一个试验不同之处已标出</translation>
    </message>
</context>
<context>
    <name>thresher::gui::Sidebar</name>
    <message>
        <source>Places</source>
        <translation>导航</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SidebarController</name>
    <message>
        <source>Open configs</source>
        <translation>已打开的配置</translation>
    </message>
    <message>
        <source>Recent experiments</source>
        <translation>最近的实验</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SlotTiles</name>
    <message>
        <source>Use</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Not among the allowed GPUs</source>
        <translation>不在允许使用的 GPU 之列</translation>
    </message>
    <message>
        <source>%1 °C</source>
        <translation>%1 °C</translation>
    </message>
    <message>
        <source>CPU slot %1</source>
        <translation>CPU 槽位 %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SlotTimeline</name>
    <message>
        <source>Timeline of slots</source>
        <translation>槽位时间线</translation>
    </message>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SlotsPane</name>
    <message>
        <source>Use, %</source>
        <translation>利用率（%）</translation>
    </message>
    <message>
        <source>Memory, %</source>
        <translation>显存（%）</translation>
    </message>
    <message>
        <source>Temperature, °C</source>
        <translation>温度（°C）</translation>
    </message>
    <message>
        <source>%1 is not connected</source>
        <translation>%1 未连接</translation>
    </message>
    <message>
        <source>Its trials go on, and nothing of theirs is lost.</source>
        <translation>其试验仍在继续，不会丢失任何数据。</translation>
    </message>
    <message>
        <source>%1 is a login node</source>
        <translation>%1 是登录节点</translation>
    </message>
    <message>
        <source>Trials run in its jobs, which are listed under it. One is submitted when a trial needs it.</source>
        <translation>试验在它的作业中运行，这些作业列在它的下方。试验需要时会提交一个。</translation>
    </message>
    <message>
        <source>No job runs for %1</source>
        <translation>%1 没有正在运行的作业</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SshQuestions</name>
    <message>
        <source>Log in to %1</source>
        <translation>登录 %1</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>The question is from ssh. Your answer goes to it, and is not kept.</source>
        <translation>此问题来自 ssh。您的回答将直接交给它，不会被保存。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::StartPage</name>
    <message>
        <source>Drop your project&apos;s folder here</source>
        <translation>将项目文件夹拖放到此处</translation>
    </message>
    <message>
        <source>Or a YAML config, or a training script. You get a config to shape, test and start.</source>
        <translation>也可以拖放 YAML 配置或训练脚本。您将得到一份配置，可以调整、测试并开始运行。</translation>
    </message>
    <message>
        <source>Your experiments</source>
        <translation>您的实验</translation>
    </message>
    <message>
        <source>More to try</source>
        <translation>更多尝试</translation>
    </message>
    <message>
        <source>Open the example</source>
        <translation>打开示例</translation>
    </message>
    <message>
        <source>See a search at work</source>
        <translation>看看搜索如何运行</translation>
    </message>
    <message>
        <source>ASHA over 24 small networks on Fashion-MNIST, on this machine. It takes a minute or two.</source>
        <translation>在本机上用 ASHA 搜索 24 个基于 Fashion-MNIST 训练的小型网络，约需一两分钟。</translation>
    </message>
    <message>
        <source>Use your lab&apos;s GPUs</source>
        <translation>使用实验室的 GPU</translation>
    </message>
    <message>
        <source>Any server that you reach with ssh. It needs no root, and opens no port.</source>
        <translation>任何能通过 ssh 访问的服务器均可。无需 root 权限，也不开放任何端口。</translation>
    </message>
    <message>
        <source>A Python script</source>
        <translation>Python 脚本</translation>
    </message>
    <message>
        <source>Fifty lines that report metrics, save and resume. It needs only Python.</source>
        <translation>五十行代码，实现指标报告、保存和恢复。只需 Python。</translation>
    </message>
    <message>
        <source>Several GPUs</source>
        <translation>多 GPU</translation>
    </message>
    <message>
        <source>PyTorch&apos;s DistributedDataParallel, with each trial on two slots.</source>
        <translation>使用 PyTorch 的 DistributedDataParallel，每个试验占用两个槽位。</translation>
    </message>
    <message>
        <source>Start an experiment</source>
        <translation>开始实验</translation>
    </message>
</context>
<context>
    <name>thresher::gui::StatusLabel</name>
    <message>
        <source>Connecting to the master…</source>
        <translation>正在连接主控…</translation>
    </message>
    <message>
        <source>Waiting for the master…</source>
        <translation>正在等待主控…</translation>
    </message>
    <message>
        <source>No master is running.</source>
        <translation>没有正在运行的主控。</translation>
    </message>
    <message>
        <source>Master: %1</source>
        <translation>主控：%1</translation>
    </message>
    <message>
        <source>offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>connecting…</source>
        <translation>正在连接…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SteerDialog</name>
    <message>
        <source>Steer the search</source>
        <translation>调整搜索</translation>
    </message>
    <message>
        <source>Its trials and rungs stay. Trials that begin from now on follow what you change here.</source>
        <translation>已有的试验和层级会保留。此后开始的试验将遵循这里的更改。</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Run the failed trials again</source>
        <translation>重新运行失败的试验</translation>
    </message>
    <message>
        <source>Take the code anew from its folder</source>
        <translation>从其文件夹重新获取代码</translation>
    </message>
    <message>
        <source>%1 from</source>
        <translation>%1 下限</translation>
    </message>
    <message>
        <source>%1 to</source>
        <translation>%1 上限</translation>
    </message>
    <message>
        <source>“%1” must be above 0, since its scale is logarithmic.</source>
        <translation>“%1”使用对数刻度，必须大于 0。</translation>
    </message>
    <message>
        <source>“%1” must be below “%2”.</source>
        <translation>“%1”必须小于“%2”。</translation>
    </message>
    <message>
        <source>“%1” needs at least one value.</source>
        <translation>“%1”至少需要一个值。</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Budget in hours</source>
        <translation>预算（小时）</translation>
    </message>
    <message>
        <source>Budget in GPU hours</source>
        <translation>预算（GPU 小时）</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Smaller is better</source>
        <translation>越小越好</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>越大越好</translation>
    </message>
    <message>
        <source>%1 so far, and %2 new ones</source>
        <translation>已有 %1 个，新增 %2 个</translation>
    </message>
    <message>
        <source>“%1” needs a number.</source>
        <translation>“%1”需要一个数字。</translation>
    </message>
    <message>
        <source>“%1”</source>
        <translation>“%1”</translation>
    </message>
    <message>
        <source>The search has nothing left to do. Raise “Trials” or “Length”.</source>
        <translation>搜索已无事可做。请提高“试验数”或“长度”。</translation>
    </message>
    <message>
        <source>The search has nothing left to do. Raise “Trials” or “Length”, or run the failed trials again.</source>
        <translation>搜索已无事可做。请提高“试验数”或“长度”，或重新运行失败的试验。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::StepBar</name>
    <message>
        <source>Step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TableExportMenu</name>
    <message>
        <source>Copy as %1</source>
        <translation>复制为 %1</translation>
    </message>
    <message>
        <source>Save as %1…</source>
        <translation>另存为 %1…</translation>
    </message>
    <message>
        <source>Export the table</source>
        <translation>导出表格</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TensorBoardDialog</name>
    <message>
        <source>Writing the event files…</source>
        <translation>正在写入事件文件…</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Stop it</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>TensorBoard is not installed, or not on this window&apos;s PATH. Install it with “pip install tensorboard”. If it is in an environment of yours, start the window from there, or run “thresher tensorboard” there.</source>
        <translation>TensorBoard 未安装，或不在本窗口的 PATH 中。请用“pip install tensorboard”安装。如果它在你的某个环境中，请从该环境启动窗口，或在其中运行“thresher tensorboard”。</translation>
    </message>
    <message>
        <source>There are no trials yet.</source>
        <translation>还没有试验。</translation>
    </message>
    <message>
        <source>Starting TensorBoard…</source>
        <translation>正在启动 TensorBoard…</translation>
    </message>
    <message>
        <source>TensorBoard has ended.</source>
        <translation>TensorBoard 已结束。</translation>
    </message>
    <message numerus="yes">
        <source>TensorBoard shows %n trial(s) at %1, as of now. It runs until you stop it, open another or quit Thresher.</source>
        <translation>
            <numerusform>TensorBoard 在 %1 显示 %n 个试验截至目前的数据。它会一直运行，直到你停止它、另开一个或退出 Thresher。</numerusform>
        </translation>
    </message>
    <message>
        <source>No browser could be started. Copy the address into one.</source>
        <translation>无法启动浏览器。请把地址复制到浏览器中。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TestPane</name>
    <message>
        <source>The test has passed, with warnings</source>
        <translation>测试已通过，但有警告</translation>
    </message>
    <message>
        <source>The config has changed since this test.</source>
        <translation>本次测试之后配置已被修改。</translation>
    </message>
    <message>
        <source>Log of the test</source>
        <translation>测试日志</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>What was read</source>
        <translation>读到的内容</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Try it before you search</source>
        <translation>搜索前先试一试</translation>
    </message>
    <message>
        <source>Test runs one trial to its first validation and checkpoint, resumes it, and reports what it saw.</source>
        <translation>“测试”会将一个试验运行到首次验证并保存检查点，再将其恢复，然后报告所见情况。</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>正在测试…</translation>
    </message>
    <message>
        <source>Stop the test</source>
        <translation>停止测试</translation>
    </message>
    <message>
        <source>epoch %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>The test has passed</source>
        <translation>测试通过</translation>
    </message>
    <message>
        <source>The test has failed</source>
        <translation>测试失败</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TimelinePane</name>
    <message>
        <source>Period</source>
        <translation>时间范围</translation>
    </message>
    <message>
        <source>The last hour</source>
        <translation>最近一小时</translation>
    </message>
    <message>
        <source>The last day</source>
        <translation>最近一天</translation>
    </message>
    <message>
        <source>The last week</source>
        <translation>最近一周</translation>
    </message>
    <message>
        <source>Nothing has run in that time</source>
        <translation>该时段内没有任何运行</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrashDialog</name>
    <message>
        <source>Trash</source>
        <translation>回收站</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Kept until</source>
        <translation>保留至</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Delete for good…</source>
        <translation>永久删除…</translation>
    </message>
    <message>
        <source>Delete “%1” for good, with its metrics, logs, checkpoints and outputs?</source>
        <translation>永久删除“%1”及其指标、日志、检查点和输出？</translation>
    </message>
    <message>
        <source>Delete it</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>The trash is empty</source>
        <translation>回收站是空的</translation>
    </message>
    <message>
        <source>A deleted experiment stays here for a week.</source>
        <translation>已删除的实验会在这里保留一周。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialActions</name>
    <message>
        <source>Open the trial</source>
        <translation>打开试验</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Download its checkpoint…</source>
        <translation>下载其检查点…</translation>
    </message>
    <message>
        <source>Fork with its values</source>
        <translation>以其取值派生</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message numerus="yes">
        <source>Stop %n trial(s)? Each is asked to save and exit, and the search goes on.</source>
        <translation>
            <numerusform>停止 %n 个试验？会请求它们保存并退出，搜索将继续进行。</numerusform>
        </translation>
    </message>
    <message>
        <source>Revive</source>
        <translation>恢复</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialCell</name>
    <message>
        <source>Show in the charts</source>
        <translation>在图表中显示</translation>
    </message>
    <message>
        <source>Hide from the charts</source>
        <translation>在图表中隐藏</translation>
    </message>
    <message>
        <source>Remove the star</source>
        <translation>取消星标</translation>
    </message>
    <message>
        <source>Add a star</source>
        <translation>加星标</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialCurves</name>
    <message>
        <source>Trials to draw</source>
        <translation>要绘制的试验</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>全部试验</translation>
    </message>
    <message>
        <source>Best %1</source>
        <translation>最佳 %1 个</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialFacts</name>
    <message>
        <source>Hyperparameters</source>
        <translation>超参数</translation>
    </message>
    <message>
        <source>Parsed options</source>
        <translation>解析出的选项</translation>
    </message>
    <message>
        <source>Ran on</source>
        <translation>运行环境</translation>
    </message>
    <message>
        <source>Command that reproduces it</source>
        <translation>复现命令</translation>
    </message>
    <message>
        <source>Reproduce it</source>
        <translation>复现</translation>
    </message>
    <message>
        <source>Copy the command</source>
        <translation>复制命令</translation>
    </message>
    <message>
        <source>trial seed</source>
        <translation>试验种子</translation>
    </message>
    <message>
        <source>chosen by</source>
        <translation>选取方式</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>驱动程序</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>代理程序</translation>
    </message>
    <message>
        <source>Commit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>Revision</source>
        <translation>修订版</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialModel</name>
    <message>
        <source>It has diverged: its last %1 is not finite.</source>
        <translation>已发散：其最后的 %1 不是有限值。</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialPage</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Took</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>起始步数</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>Fork with its values</source>
        <translation>以其取值派生</translation>
    </message>
    <message>
        <source>Train it again</source>
        <translation>重新训练</translation>
    </message>
    <message>
        <source>Revive</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Kill…</source>
        <translation>强制终止…</translation>
    </message>
    <message>
        <source>Kill trial %1? It ends at once, and the search goes on.</source>
        <translation>要强制终止试验 %1 吗？它将立即结束，搜索会继续进行。</translation>
    </message>
    <message>
        <source>Kill it</source>
        <translation>强制终止</translation>
    </message>
    <message>
        <source>Star</source>
        <translation>加星标</translation>
    </message>
    <message>
        <source>To its experiment</source>
        <translation>转到所属实验</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Remove the star</source>
        <translation>取消星标</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialStepper</name>
    <message>
        <source>Previous trial</source>
        <translation>上一个试验</translation>
    </message>
    <message>
        <source>Next trial</source>
        <translation>下一个试验</translation>
    </message>
    <message>
        <source>Rank %1 of %2</source>
        <translation>第 %1 名，共 %2 个</translation>
    </message>
    <message>
        <source>Not ranked</source>
        <translation>未排名</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ValuesPane</name>
    <message>
        <source>Search the values</source>
        <translation>搜索数值</translation>
    </message>
    <message>
        <source>Search metrics</source>
        <translation>搜索指标</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>组</translation>
    </message>
    <message>
        <source>At best</source>
        <translation>最佳时</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最后</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>Up to</source>
        <translation>截至</translation>
    </message>
    <message>
        <source>At the trial&apos;s best validation</source>
        <translation>在该试验最佳验证时</translation>
    </message>
    <message>
        <source>The step, epoch or second of the last value</source>
        <translation>最后一个值的步数、轮次或秒数</translation>
    </message>
    <message>
        <source>No metrics yet</source>
        <translation>尚无指标</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配项</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ViewsButton</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete the view “%1”?</source>
        <translation>删除视图“%1”？</translation>
    </message>
    <message>
        <source>Save this view as…</source>
        <translation>将此视图另存为…</translation>
    </message>
    <message>
        <source>Back to the default view</source>
        <translation>恢复默认视图</translation>
    </message>
    <message>
        <source>Save this view</source>
        <translation>保存此视图</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Replace the view “%1”?</source>
        <translation>替换视图“%1”？</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
</context>
<context>
    <name>thresher::gui::WorkOverview</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n 个失败</numerusform>
        </translation>
    </message>
    <message>
        <source>Under way</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Recently used</source>
        <translation>最近使用</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>结束时间</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
</context>
<context>
    <name>thresher::gui::YamlView</name>
    <message>
        <source>YAML</source>
        <translation>YAML</translation>
    </message>
</context>
</TS>
