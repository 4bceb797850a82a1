<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
  <context>
    <name>Digitlab</name>
    <message>
      <source>OpenCV's example</source>
      <translation>OpenCV 的示例</translation>
    </message>
    <message>
      <source>From score to odds to probability</source>
      <translation>从得分到几率再到概率</translation>
    </message>
    <message>
      <source>Likelihood, not least squares</source>
      <translation>似然，而非最小二乘</translation>
    </message>
    <message>
      <source>The boundary by hand</source>
      <translation>手动调整边界</translation>
    </message>
    <message>
      <source>The gradient and the rate</source>
      <translation>梯度与学习率</translation>
    </message>
    <message>
      <source>One image at a time</source>
      <translation>每次一张图像</translation>
    </message>
    <message>
      <source>Scaling</source>
      <translation>标准化</translation>
    </message>
    <message>
      <source>Newton's method</source>
      <translation>牛顿法</translation>
    </message>
    <message>
      <source>Curves, overfitting and λ</source>
      <translation>曲线、过拟合与 λ</translation>
    </message>
    <message>
      <source>L1 makes zeros</source>
      <translation>L1 产生零</translation>
    </message>
    <message>
      <source>The threshold</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>Many classes</source>
      <translation>多个类别</translation>
    </message>
    <message>
      <source>What the model is shown</source>
      <translation>模型看到的是什么</translation>
    </message>
    <message>
      <source>A model is learning to tell 0s from 1s, from the 20 images under Data. The method is called logistic regression, and this is the example from OpenCV, a vision library. The solid curve is its cost: how wrong it is. It starts at 0.69, the cost of guessing, and falls with each of ten steps of learning.</source>
      <translation>模型正在从“数据”中的 20 张图像学习区分 0 和 1。这种方法叫逻辑回归，这个示例来自视觉库 OpenCV。实线是它的代价，表示它错得有多厉害。代价从 0.69（瞎猜的代价）开始，在十步学习中逐步下降。</translation>
    </message>
    <message>
      <source>Data now shows 20 test images, which the model never learnt from. They are the fair check, and the dashed curve is their cost. It misses the 1 in the red frame, which is far off centre. One image of this set is blank, and is right only by luck.</source>
      <translation>“数据”现在显示 20 张测试图像，模型从未学过它们。它们才是公正的检验，虚线就是它们的代价。它读错了红框中那个远离中心的 1。这组图像中有一张是空白的，读对只是运气。</translation>
    </message>
    <message>
      <source>What it has learnt is a number for each pixel, called a weight: blue ones speak for 1, and orange ones for 0. The Why tab adds up the weights under this drawing's ink, and one more number, the bias. The sum decides: here, for 1. Press Clear, and draw a 0 or a 1 of your own.</source>
      <translation>它学到的是每个像素对应的一个数，叫权重：蓝色支持 1，橙色支持 0。“为什么”标签页把这幅图墨迹下的权重相加，再加上一个叫偏置的数。由总和决定答案：这里是 1。按“清除”，自己写一个 0 或 1。</translation>
    </message>
    <message>
      <source>These 200 digits are from MNIST, a large collection, and each is now just one number x: its width, scaled so that the average is 0. The score is z = w·x + b, with the weight w = −1 and the bias b = 0. So in Plane the narrow 1s, on the left, score above 0. The black curve turns the score into a probability.</source>
      <translation>这 200 个数字来自大型数据集 MNIST，现在每个只是一个数 x：它的宽度，经过标准化使平均值为 0。得分是 z = w·x + b，其中权重 w = −1，偏置 b = 0。所以在“平面”中，左边窄的 1 得分大于 0。黑色曲线把得分变成概率。</translation>
    </message>
    <message>
      <source>Odds of 3 to 1 mean three chances for and one against: a probability of 75%. The model takes the odds to be e, which is 2.7, to the power of the score. At x = −1 the score is 1, so the odds of a 1 are 2.7 to 1. What probability is that?</source>
      <translation>几率 3 比 1 的意思是三份机会赞成、一份反对，即 75% 的概率。模型把 e（约 2.7）的得分次方当作几率。x = −1 处得分为 1，所以是 1 的几率为 2.7 比 1。这相当于多大的概率？</translation>
    </message>
    <message>
      <source>27%</source>
      <translation>27%</translation>
    </message>
    <message>
      <source>50%</source>
      <translation>50%</translation>
    </message>
    <message>
      <source>73%</source>
      <translation>73%</translation>
    </message>
    <message>
      <source>Odds of 2.7 to 1 are 2.7 chances in 3.7, or 73%. In general p = odds / (1 + odds), which gives the S-shaped curve, the sigmoid. Click a point near x = −1 in Plane, and Maths goes from its score, the log-odds, to its odds and its probability.</source>
      <translation>2.7 比 1 的几率就是 3.7 份中的 2.7 份，即 73%。一般地 p = 几率 / (1 + 几率)，由此得到 S 形曲线，即 sigmoid。在“平面”中点击 x = −1 附近的一点，“数学”会从它的得分（对数几率）算到几率再算到概率。</translation>
    </message>
    <message>
      <source>Now w = −4. The answer changes at the same place, but the curve is steeper: the model is surer, and gives 98% at x = −1. Landscape is a map of every w and b. Drag its blue point: across changes the steepness, and up slides the curve sideways.</source>
      <translation>现在 w = −4。答案改变的位置不变，但曲线更陡：模型更有把握，在 x = −1 处给出 98%。“地形”是所有 w 和 b 的地图。拖动其中的蓝点：左右改变陡峭程度，上下使曲线左右平移。</translation>
    </message>
    <message>
      <source>Which w is best? The one that gives the true labels the highest probability, which is called their likelihood. Each image costs −ln of the probability given to its label: 0.1 for 90%, but 4.6 for 1%. The cost is the mean of those: 0.40 here, at w = −1.</source>
      <translation>哪个 w 最好？使真实标签的概率最高的那个，这个概率叫似然。每张图像的损失是其标签所得概率的 −ln：90% 时为 0.1，1% 时却是 4.6。代价是这些损失的平均：在 w = −1 处为 0.40。</translation>
    </message>
    <message>
      <source>With w = −40 the model gives the same answers as before, but is all but certain of each. What happens to the cost of 0.40?</source>
      <translation>w = −40 时，模型的答案和之前相同，但对每个答案都几乎完全确定。0.40 的代价会怎样？</translation>
    </message>
    <message>
      <source>It falls</source>
      <translation>下降</translation>
    </message>
    <message>
      <source>It stays the same</source>
      <translation>不变</translation>
    </message>
    <message>
      <source>It rises</source>
      <translation>上升</translation>
    </message>
    <message>
      <source>It more than doubles. Most images now cost nothing, but the few with red rings are sure and wrong, and those cost a great deal. The likelihood rewards a model for being only as sure as it deserves to be.</source>
      <translation>代价增加了一倍多。大多数图像现在没有损失，但带红圈的少数几张既确定又错误，损失极大。似然奖励的是把握恰如其分的模型。</translation>
    </message>
    <message>
      <source>A line is usually fitted by least squares, which has a formula. But ours gives log-odds, and an image that is certainly a 1 has infinite log-odds: no line can come near. So the best likelihood is found in steps: w = −5.2, at a cost of 0.19. It judges the probabilities, not the count of right answers, which here dips a little.</source>
      <translation>拟合直线通常用最小二乘法，它有现成的公式。但我们的直线给出的是对数几率，而一张确定是 1 的图像，其对数几率为无穷大：没有直线能靠近它。所以最大似然要一步步去找：w = −5.2，代价为 0.19。它评判的是概率，而不是答对的数量，后者在这里还略有下降。</translation>
    </message>
    <message>
      <source>Each 6 and 9 is now two numbers: its shares of ink in the top half and on the left. That makes it a point, and the score is 0 along a line: the boundary. This one misreads over a quarter of them. Drag the line or its two handles until blue is on the blue side. Can you get the cost under 0.3?</source>
      <translation>现在每个 6 和 9 是两个数：它在上半部和左半部的墨量占比。于是它成了一个点，得分为 0 的位置是一条直线：边界。这条边界读错了四分之一以上。拖动直线或它的两个手柄，让蓝点落在蓝色一侧。你能把代价降到 0.3 以下吗？</translation>
    </message>
    <message>
      <source>Training does the same, from the same poor start: it turns the line, slides it and sharpens the shading, and ends at a cost of 0.22. No line gets every image right, because the two classes, 6 and 9, overlap. Drag the timeline, the slider under the plot, to see it again.</source>
      <translation>训练做的是同样的事，从同样糟糕的起点出发：转动直线、平移它、让底色变得更分明，最终代价为 0.22。没有哪条直线能读对所有图像，因为 6 和 9 这两个类别有重叠。拖动图下方的滑块（时间轴）可以重看一遍。</translation>
    </message>
    <message>
      <source>Each ring joins weights of equal cost, and the lowest is at ✕. Training cannot see this map. It knows only the slope where it stands, the gradient, and steps downhill: that is gradient descent. Move the timeline. As the ground flattens, the orange slope shrinks, and so does the black step.</source>
      <translation>每一圈连接代价相等的权重，最低点在 ✕。训练看不到这张地图。它只知道脚下的坡度，即梯度，并向下坡走一步：这就是梯度下降。移动时间轴。地面越平，橙色的坡度箭头越短，黑色的步长也越短。</translation>
    </message>
    <message>
      <source>A step is the gradient times the rate. Three runs will take 12 steps each, at three rates. Which will end lowest?</source>
      <translation>一步等于梯度乘以学习率。三次训练各走 12 步，用三种学习率。哪一个最终最低？</translation>
    </message>
    <message>
      <source>Rate 0.05</source>
      <translation>学习率 0.05</translation>
    </message>
    <message>
      <source>Rate 3</source>
      <translation>学习率 3</translation>
    </message>
    <message>
      <source>Rate 60</source>
      <translation>学习率 60</translation>
    </message>
    <message>
      <source>At 0.05 it crawls, and has barely left the start. At 60 it leaps right over the bottom and off the map, again and again, and ends highest of all. At 3 it all but reaches the bottom.</source>
      <translation>0.05 时它在爬行，几乎还没离开起点。60 时它一次又一次越过谷底、跳出地图，最终反而最高。3 时它几乎到达了谷底。</translation>
    </message>
    <message>
      <source>Here are the same three runs as curves. A cost that creeps means too low a rate, and one that jumps above its start means too high a rate. Runs, the third tab, lists them, and a click on a row brings that run back.</source>
      <translation>这是同样三次训练的曲线。代价缓慢下降说明学习率太低，跳到起点之上说明学习率太高。第三个标签“记录”列出了它们，点击一行就能找回那次训练。</translation>
    </message>
    <message>
      <source>A step can also look at just one image: the framed one in Plane. Each weight then changes by rate·(y − p)·x, where y is 1 for a 9 and 0 for a 6, and p is the probability of a 9. So an image that is read well changes little. Move the timeline a step at a time, and follow the first weight in Maths.</source>
      <translation>一步也可以只看一张图像：“平面”中带框的那张。每个权重的改变量是 学习率·(y − p)·x，其中 9 的 y 为 1，6 的 y 为 0，p 是它为 9 的概率。所以读得好的图像改变很小。一步一步移动时间轴，在“数学”中跟踪第一个权重。</translation>
    </message>
    <message>
      <source>Now the features are all 784 pixels. Three runs take 100 steps, each step looking at all 1,000 images, at 20, or at one. Where will the batches of 20 end, beside the whole set?</source>
      <translation>现在特征是全部 784 个像素。三次训练各走 100 步，每步分别看全部 1,000 张、20 张或一张图像。与看全部图像相比，每批 20 张的结果如何？</translation>
    </message>
    <message>
      <source>Almost as low</source>
      <translation>几乎一样低</translation>
    </message>
    <message>
      <source>Twice as high</source>
      <translation>高一倍</translation>
    </message>
    <message>
      <source>50 times as high</source>
      <translation>高 50 倍</translation>
    </message>
    <message>
      <source>The smaller the batch, the more the curve jitters. Yet the curve for 20 lies almost on top of that for all 1,000, for a fiftieth of the work. That is why large models learn from such mini-batches. Data fills in the images of the next one.</source>
      <translation>批量越小，曲线抖动越大。然而每批 20 张的曲线几乎与全部 1,000 张的曲线重合，工作量却只有五十分之一。这就是大模型用这种小批量学习的原因。“数据”中填色的是下一批的图像。</translation>
    </message>
    <message>
      <source>Here the width is not scaled: it is the ink's spread from its middle, about 4 pixels. Changing w then does much the same as changing b, and the bowl becomes a long, narrow valley. Descent drops into it at once, and creeps along its floor. After 100 steps it is not half-way to the ✕, and the cost is 0.30.</source>
      <translation>这里的宽度没有标准化：它是墨迹相对其中心的散布，约 4 个像素。于是改变 w 和改变 b 的效果差不多，碗变成了一条狭长的山谷。梯度下降立刻落入谷中，然后沿谷底缓慢爬行。100 步之后，它还没走到通往 ✕ 的一半，代价为 0.30。</translation>
    </message>
    <message>
      <source>Why not raise the rate from 0.5 to 2? What will the path do?</source>
      <translation>为什么不把学习率从 0.5 提高到 2？路径会怎样？</translation>
    </message>
    <message>
      <source>Go straight there</source>
      <translation>径直到达</translation>
    </message>
    <message>
      <source>Zigzag</source>
      <translation>来回折返</translation>
    </message>
    <message>
      <source>It gets further along, but bounces between the steep walls, and ends at a higher cost than before. The steepest direction limits the rate, and the flattest one then sets the time.</source>
      <translation>它走得更远，却在陡峭的两壁之间来回弹跳，最终代价比之前更高。最陡的方向限制了学习率，而最平的方向决定了所需的时间。</translation>
    </message>
    <message>
      <source>Scaled is ticked again: the width has its mean taken off, and is divided by its spread. The bowl is round, and at the same rate of 2 the path goes straight down it, and all but arrives.</source>
      <translation>再次勾选“标准化”：宽度减去均值，再除以标准差。碗变圆了，同样是 2 的学习率，路径径直而下，几乎到达谷底。</translation>
    </message>
    <message>
      <source>Back in the narrow valley, where descent has spent 100 steps. It knows only the slope. Newton's method also uses the curvature, which is how the slope changes. From those it works out a bowl that fits the cost where it stands, and jumps to the bottom of that bowl.</source>
      <translation>回到狭长的山谷，梯度下降已在这里走了 100 步。它只知道坡度。牛顿法还利用曲率，即坡度如何变化。它据此算出一只与脚下的代价相吻合的碗，然后跳到碗底。</translation>
    </message>
    <message>
      <source>How many steps will Newton's method need to get below the cost that descent reached in 100?</source>
      <translation>牛顿法需要多少步，才能低于梯度下降 100 步达到的代价？</translation>
    </message>
    <message>
      <source>2</source>
      <translation>2</translation>
    </message>
    <message>
      <source>20</source>
      <translation>20</translation>
    </message>
    <message>
      <source>50</source>
      <translation>50</translation>
    </message>
    <message>
      <source>Each dot on the blue path is a step: move the timeline to the second, and the cost is already under 0.30. Newton needs no rate, and stops by itself within ten steps. Each is more work, but scaling no longer matters.</source>
      <translation>蓝色路径上的每个点是一步：把时间轴移到第二步，代价已经低于 0.30。牛顿法不需要学习率，十步之内就自己停下。每一步的计算量更大，但是否标准化已无关紧要。</translation>
    </message>
    <message>
      <source>The same holds with 784 pixels. Descent is still creeping down after 60 steps, and Newton passes its last cost within five. The Method box also has L-BFGS, a thriftier Newton, which the later lessons use.</source>
      <translation>对 784 个像素也是如此。梯度下降 60 步后仍在缓慢下降，牛顿法五步之内就低于它的最终代价。“方法”中还有 L-BFGS，一种更省力的牛顿法，后面的课程会用到它。</translation>
    </message>
    <message>
      <source>A straight boundary reads 92% of these 60 training images, and 91% of the test images. To bend it, we can also show the model the squares, cubes and products of the two numbers. The highest power is called the degree.</source>
      <translation>直线边界读对了这 60 张训练图像的 92%，以及测试图像的 91%。要让它弯曲，可以把这两个数的平方、立方和乘积也交给模型。最高的幂叫做次数。</translation>
    </message>
    <message>
      <source>At degree 6, with nothing to hold the weights back, it can wind round every training image. What happens to the test accuracy of 91%?</source>
      <translation>在 6 次且没有什么约束权重时，边界可以绕过每一张训练图像。91% 的测试准确率会怎样？</translation>
    </message>
    <message>
      <source>Training reaches 100%, and the test falls to about 81%. This is overfitting: it has learnt the accidents of these 60 images. Press Test under the plane, to see the images that it never saw fall on the wrong side.</source>
      <translation>训练准确率达到 100%，测试准确率却降到约 81%。这就是过拟合：它学到的是这 60 张图像的偶然之处。按平面下方的“测试”，可以看到它没见过的图像落在错误的一侧。</translation>
    </message>
    <message>
      <source>The cure is a penalty: L2 adds the squares of the weights to the cost, times a strength λ, and sharp bends need large weights. At λ = 1, still at degree 6, the boundary is calm and the test is back at 90%. In Runs, the lowest training cost belongs to the worst model.</source>
      <translation>解决办法是正则项：L2 把权重的平方乘以强度 λ 加到代价中，而急转弯需要很大的权重。λ = 1 时，仍然是 6 次，边界变得平缓，测试准确率回到 90%。在“记录”中，训练代价最低的正是最差的模型。</translation>
    </message>
    <message>
      <source>To choose λ by the test images would flatter the result. So a sweep, from the Compare menu, holds out a fifth of the training images for validation. Here, on pixels, the training cost only rises with λ, but the validation cost is lowest in between. Only the winner then sees the test images.</source>
      <translation>用测试图像来选 λ 会让结果显得过好。所以“比较”菜单中的扫描会留出五分之一的训练图像用于验证。这里用的是像素，训练代价只会随 λ 上升，而验证代价在中间最低。之后只有胜出者才会见到测试图像。</translation>
    </message>
    <message>
      <source>With the L2 penalty, every pixel that ink ever touches gets a weight, however little it helps. Only the edges of the picture in Weights, under a third of it, stay at zero. It reads about 96% of the test images.</source>
      <translation>使用 L2 正则项时，墨迹碰到过的每个像素都会得到权重，无论作用多小。“权重”图中只有边缘（不到三分之一）保持为零。它读对了约 96% 的测试图像。</translation>
    </message>
    <message>
      <source>L1 charges for the size of each weight instead of its square. How many of the weights will end at exactly zero?</source>
      <translation>L1 按每个权重的大小而不是平方收取代价。有多少权重最终会恰好为零？</translation>
    </message>
    <message>
      <source>Under a third</source>
      <translation>不到三分之一</translation>
    </message>
    <message>
      <source>About half</source>
      <translation>大约一半</translation>
    </message>
    <message>
      <source>Over 80%</source>
      <translation>超过 80%</translation>
    </message>
    <message>
      <source>L1 charges the same for every bit of weight, so a pixel that helps little is cheapest at exactly zero, and goes blank. The few that stay still read over 94% of the test images.</source>
      <translation>L1 对每一点权重收取同样的代价，所以作用很小的像素在恰好为零时最划算，于是变成空白。留下的少数像素仍能读对 94% 以上的测试图像。</translation>
    </message>
    <message>
      <source>Call 8 the positive class: the answer is 8 when its probability passes the threshold, 0.5. Precision is the share of those answers that are right, here 82%. Recall is the share of all 8s that are found, here 84%. Both stand under the S-curve.</source>
      <translation>把 8 称为正类：当它的概率超过阈值 0.5 时，答案就是 8。精确率是这些答案中正确的比例，这里是 82%。召回率是所有的 8 中被找到的比例，这里是 84%。两者都显示在 S 曲线下方。</translation>
    </message>
    <message>
      <source>Suppose that a false 8 is costly, and raise the threshold to 0.9. What happens to recall?</source>
      <translation>假设误报 8 的代价很高，把阈值提高到 0.9。召回率会怎样？</translation>
    </message>
    <message>
      <source>Recall falls to 34%, and precision rises to 93%. The weights are the same: the boundary in Plane has only slid towards the 8s.</source>
      <translation>召回率降到 34%，精确率升到 93%。权重没有变：“平面”中的边界只是向 8 那边平移了。</translation>
    </message>
    <message>
      <source>Drag the ◆ on the left: its point travels along two curves that show every threshold at once. The one called ROC sets recall against the false positive rate, the share of 3s taken for 8s. The area under that curve, 0.90, is the chance that a random 8 scores above a random 3.</source>
      <translation>拖动左边的 ◆：它对应的点沿两条曲线移动，这两条曲线同时展示了所有阈值。名为 ROC 的那条对比召回率与假阳性率，即被当成 8 的 3 所占的比例。该曲线下的面积 0.90，是随机一个 8 的得分高于随机一个 3 的概率。</translation>
    </message>
    <message>
      <source>With three classes, each has its own weights and its own score, and the highest wins. So the plane falls into three regions, with straight borders. Softmax makes probabilities of the scores: e to the power of each, divided by their sum. Scores of 2, 1 and 0 give 67%, 24% and 9%.</source>
      <translation>有三个类别时，每个类别都有自己的权重和得分，得分最高者胜出。所以平面分成三个区域，边界是直线。Softmax 把得分变成概率：取 e 的各个得分次方，再除以它们的和。得分 2、1、0 对应 67%、24%、9%。</translation>
    </message>
    <message>
      <source>For ten digits there are two ways: ten separate sigmoids, each one digit against the rest, or one softmax. Which reads more of the test images?</source>
      <translation>对十个数字有两种做法：十个独立的 sigmoid，每个区分一个数字与其余数字；或者一个 softmax。哪一种读对的测试图像更多？</translation>
    </message>
    <message>
      <source>One-vs-rest, by far</source>
      <translation>一对其余，好得多</translation>
    </message>
    <message>
      <source>About the same</source>
      <translation>差不多</translation>
    </message>
    <message>
      <source>Softmax, by far</source>
      <translation>Softmax，好得多</translation>
    </message>
    <message>
      <source>Their test accuracies in Runs are within a point of each other. Their costs cannot be compared, since one-vs-rest adds up ten.</source>
      <translation>“记录”中它们的测试准确率相差不到一个百分点。它们的代价不能相比，因为一对其余是十个代价之和。</translation>
    </message>
    <message>
      <source>Confusion counts each test label, down the side, against each answer. In the last row, 9s are most often taken for 4s and 7s. Click a red cell, and Data shows those images.</source>
      <translation>“混淆矩阵”统计每个测试标签（左侧）对应的每种答案。在最后一行，9 最常被误认为 4 和 7。点击红色的格子，“数据”就会显示那些图像。</translation>
    </message>
    <message>
      <source>This 3 is drawn in a corner, and Centre and scale, above the canvas, is off. Each weight belongs to one pixel, and the weights for a 3 are not under the ink, so the answer is wrong. Switch Centre and scale on, and it is right.</source>
      <translation>这个 3 写在角落里，而画布上方的“居中并缩放”是关闭的。每个权重属于一个像素，支持 3 的权重不在墨迹下面，所以答案是错的。打开“居中并缩放”，答案就对了。</translation>
    </message>
    <message>
      <source>From 1,000 images, pixels give under 90% in the test. What if the same model is shown the directions of the strokes instead?</source>
      <translation>用 1,000 张图像，像素特征的测试准确率不到 90%。如果改让同一个模型看笔画的方向呢？</translation>
    </message>
    <message>
      <source>About 90%</source>
      <translation>约 90%</translation>
    </message>
    <message>
      <source>About 93%</source>
      <translation>约 93%</translation>
    </message>
    <message>
      <source>Over 97%</source>
      <translation>超过 97%</translation>
    </message>
    <message>
      <source>It reads over 97%, and is still logistic regression: what a model is shown matters more than how it is trained. That ends the course. To go on in code, tick Show the code in Maths, or use File ▸ Export ▸ The run, as Python.</source>
      <translation>它读对了 97% 以上，而且仍然是逻辑回归：模型看到什么，比怎样训练它更重要。课程到此结束。想继续看代码，可在“数学”中勾选“显示代码”，或使用 文件 ▸ 导出 ▸ 本次训练的 Python 脚本。</translation>
    </message>
    <message>
      <source>{label} blank</source>
      <translation>{label} 空白</translation>
    </message>
    <message>
      <source>No images yet. Draw a digit and press its number to add it to My digits.</source>
      <translation>还没有图像。写一个数字并按下对应的数字键，即可加入“我的数字”。</translation>
    </message>
    <message>
      <source>Images</source>
      <translation>图像</translation>
    </message>
    <message>
      <source>Click an image to classify it. 1→0 marks a 1 that is read as 0.</source>
      <translation>点击图像即可识别。1→0 表示把 1 认成了 0。</translation>
    </message>
    <message>
      <source>Training</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Show the images that the model learns from.</source>
      <translation>显示模型用来学习的图像。</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>测试</translation>
    </message>
    <message>
      <source>Show the images that are kept back to test it.</source>
      <translation>显示留作测试的图像。</translation>
    </message>
    <message>
      <source>Wrong</source>
      <translation>错误</translation>
    </message>
    <message>
      <source>Show only the images that are misread.</source>
      <translation>只显示识别错误的图像。</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>编辑</translation>
    </message>
    <message>
      <source>Sort the images, or change the selected ones.</source>
      <translation>给图像排序，或修改选中的图像。</translation>
    </message>
    <message>
      <source>Data</source>
      <translation>数据</translation>
    </message>
    <message>
      <source>There are no test images. Select some training images, and move them here with Edit.</source>
      <translation>没有测试图像。请选中一些训练图像，再用“编辑”把它们移到这里。</translation>
    </message>
    <message>
      <source>No images yet. Draw one, and press its class under the canvas.</source>
      <translation>还没有图像。画一个，再按画布下方它所属的类别。</translation>
    </message>
    <message>
      <source>Relabel as</source>
      <translation>改标签为</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Sort by loss, worst first</source>
      <translation>按损失排序，最差在前</translation>
    </message>
    <message>
      <source>There are none.</source>
      <translation>一张也没有。</translation>
    </message>
    <message>
      <source>Press Train, and the misread images will be here.</source>
      <translation>点“训练”后，识别错误的图像会显示在这里。</translation>
    </message>
    <message>
      <source>Move to training</source>
      <translation>移到训练集</translation>
    </message>
    <message>
      <source>Move to test</source>
      <translation>移到测试集</translation>
    </message>
    <message>
      <source>{count:,} wrong</source>
      <translation>错 {count:,} 张</translation>
    </message>
    <message>
      <source>Restore the original ({count:,} edited)</source>
      <translation>恢复原样（已修改 {count:,} 张）</translation>
    </message>
    <message>
      <source>The plane needs training images of two classes.</source>
      <translation>平面需要两个类别的训练图像。</translation>
    </message>
    <message>
      <source>Placing the images…</source>
      <translation>正在放置图像…</translation>
    </message>
    <message>
      <source>misread</source>
      <translation>识别错误</translation>
    </message>
    <message>
      <source>on the canvas</source>
      <translation>画布上的</translation>
    </message>
    <message>
      <source>next batch</source>
      <translation>下一批</translation>
    </message>
    <message>
      <source>{shown:,} of {total:,}</source>
      <translation>{total:,} 张中的 {shown:,} 张</translation>
    </message>
    <message>
      <source>A projection of {count:,} features</source>
      <translation>{count:,} 个特征的投影</translation>
    </message>
    <message>
      <source>Probability of {name}</source>
      <translation>{name} 的概率</translation>
    </message>
    <message>
      <source>Probability</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>{count:,} images: {digits}. A fifth will be kept back for testing.</source>
      <translation>{count:,} 张图像：{digits}。其中五分之一将留作测试。</translation>
    </message>
    <message>
      <source>{count:,} images without labels.</source>
      <translation>{count:,} 张图像，没有标签。</translation>
    </message>
    <message>
      <source>{train:,} training and {test:,} test images: {digits}.</source>
      <translation>{train:,} 张训练图像和 {test:,} 张测试图像：{digits}。</translation>
    </message>
    <message>
      <source>Open data</source>
      <translation>打开数据</translation>
    </message>
    <message>
      <source>They should be upright, and coloured like the canvas.</source>
      <translation>图像应当是正立的，颜色与画布一致。</translation>
    </message>
    <message>
      <source>Transpose</source>
      <translation>转置</translation>
    </message>
    <message>
      <source>Swap the rows and the columns.</source>
      <translation>交换行与列。</translation>
    </message>
    <message>
      <source>Invert</source>
      <translation>反色</translation>
    </message>
    <message>
      <source>Swap the ink and the paper.</source>
      <translation>交换笔迹与纸面的颜色。</translation>
    </message>
    <message>
      <source>Labels</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>The column, array or part of the files' names that says what each image is.</source>
      <translation>说明每张图像是什么的那一列、那个数组或文件名中的那一部分。</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Keep the data that is open now.</source>
      <translation>保留当前打开的数据。</translation>
    </message>
    <message>
      <source>The labels could be in more than one place. Check them, and choose above.</source>
      <translation>标签可能在不止一处。请核对，并在上方选择。</translation>
    </message>
    <message>
      <source>Classify…</source>
      <translation>识别…</translation>
    </message>
    <message>
      <source>Answer for every image, and save the answers as a table.</source>
      <translation>识别每张图像，并把答案保存为表格。</translation>
    </message>
    <message>
      <source>Add to my set</source>
      <translation>加入我的数据集</translation>
    </message>
    <message>
      <source>Merge them into My digits, or into a set of your own.</source>
      <translation>把它们并入“我的数字”或你自己的数据集。</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Train and test on these images.</source>
      <translation>用这些图像训练和测试。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>What the set is called in the list of data.</source>
      <translation>该数据集在数据列表中的名称。</translation>
    </message>
    <message>
      <source>Add a class</source>
      <translation>添加类别</translation>
    </message>
    <message>
      <source>Up to 100.</source>
      <translation>最多 100 个。</translation>
    </message>
    <message>
      <source>Keep this set.</source>
      <translation>保存这个数据集。</translation>
    </message>
    <message>
      <source>Delete the set</source>
      <translation>删除数据集</translation>
    </message>
    <message>
      <source>With its drawings. Undo brings it back.</source>
      <translation>连同其中的笔迹。可以撤销。</translation>
    </message>
    <message>
      <source>Leave things as they are.</source>
      <translation>保持原样。</translation>
    </message>
    <message>
      <source>Class</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Any name or sign.</source>
      <translation>任意名称或符号。</translation>
    </message>
    <message>
      <source>Delete this class, with its drawings.</source>
      <translation>删除这个类别及其笔迹。</translation>
    </message>
    <message>
      <source>Edit the set</source>
      <translation>编辑数据集</translation>
    </message>
    <message>
      <source>New set</source>
      <translation>新建数据集</translation>
    </message>
    <message>
      <source>My symbols</source>
      <translation>我的符号</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Create</source>
      <translation>创建</translation>
    </message>
    <message>
      <source>A set needs a name, and at least two classes.</source>
      <translation>数据集需要一个名称和至少两个类别。</translation>
    </message>
    <message>
      <source>Classes, such as ○ and ✕</source>
      <translation>类别，例如 ○ 和 ✕</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>答案</translation>
    </message>
    <message>
      <source>What your model reads.</source>
      <translation>你的模型识别出的结果。</translation>
    </message>
    <message>
      <source>Ten-digit reader</source>
      <translation>十数字识别器</translation>
    </message>
    <message>
      <source>What the ready-made model reads.</source>
      <translation>内置模型识别出的结果。</translation>
    </message>
    <message>
      <source>Adjusted</source>
      <translation>已调整</translation>
    </message>
    <message>
      <source>The reader learns from My digits. Switch this off to have it as it came.</source>
      <translation>识别器会从“我的数字”中学习。关闭后恢复原样。</translation>
    </message>
    <message>
      <source>Your model, {digits}</source>
      <translation>你的模型：{digits}</translation>
    </message>
    <message>
      <source>Your model</source>
      <translation>你的模型</translation>
    </message>
    <message>
      <source>Model's input</source>
      <translation>模型的输入</translation>
    </message>
    <message>
      <source>The 28×28 image that the model is fed.</source>
      <translation>送入模型的 28×28 图像。</translation>
    </message>
    <message>
      <source>Probabilities</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>The probability that your model gives to each class.</source>
      <translation>你的模型给每个类别的概率。</translation>
    </message>
    <message>
      <source>Not sure</source>
      <translation>不确定</translation>
    </message>
    <message>
      <source>not sure:</source>
      <translation>不确定：</translation>
    </message>
    <message>
      <source>is not trained yet</source>
      <translation>尚未训练</translation>
    </message>
    <message>
      <source>adjusted by {count:,}</source>
      <translation>已按 {count:,} 个调整</translation>
    </message>
    <message>
      <source>is the best guess</source>
      <translation>是最可能的答案</translation>
    </message>
    <message>
      <source>Draw here, or paste a picture. The arrow keys select a digit of a number.</source>
      <translation>在这里书写，或粘贴图片。方向键可选择多位数中的某一位。</translation>
    </message>
    <message>
      <source>Canvas</source>
      <translation>画布</translation>
    </message>
    <message>
      <source>Keep the drawing as {name}, and train again. The key is {key}.</source>
      <translation>把笔迹存为 {name}，并重新训练。快捷键是 {key}。</translation>
    </message>
    <message>
      <source>To correct a digit, click it and press the right one, or Delete. Space goes to the next doubt.</source>
      <translation>要更正某个数字，请点击它再按正确的数字键，或按 Delete。空格键跳到下一个存疑处。</translation>
    </message>
    <message>
      <source>Page</source>
      <translation>页面</translation>
    </message>
    <message>
      <source>Click a digit to see why it is read so.</source>
      <translation>点击一个数字，查看它为什么被这样识别。</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>What the ten-digit reader reads.</source>
      <translation>十数字识别器读出的内容。</translation>
    </message>
    <message>
      <source>Copy the text</source>
      <translation>复制文本</translation>
    </message>
    <message>
      <source>Put all that was read on the clipboard.</source>
      <translation>把识别出的全部内容放到剪贴板。</translation>
    </message>
    <message>
      <source>Keep all</source>
      <translation>全部保存</translation>
    </message>
    <message>
      <source>Add every digit to My digits, with the label on show.</source>
      <translation>按显示的标签把所有数字加入“我的数字”。</translation>
    </message>
    <message>
      <source>{count:,} digits; {doubts:,} to check, in orange</source>
      <translation>{count:,} 个数字；{doubts:,} 处待核对，以橙色标出</translation>
    </message>
    <message>
      <source>Zoom out.</source>
      <translation>缩小。</translation>
    </message>
    <message>
      <source>Zoom in.</source>
      <translation>放大。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Go back to the canvas.</source>
      <translation>返回画布。</translation>
    </message>
    <message>
      <source>Centre and scale</source>
      <translation>居中并缩放</translation>
    </message>
    <message>
      <source>Frame the drawing like the training images. Switch it off to see why that is needed.</source>
      <translation>把笔迹调整得和训练图像一样。关掉它，就能看出为什么需要这一步。</translation>
    </message>
    <message>
      <source>Brush size</source>
      <translation>笔刷大小</translation>
    </message>
    <message>
      <source>How wide the brush and the eraser are.</source>
      <translation>笔刷和橡皮的粗细。</translation>
    </message>
    <message>
      <source>Eraser</source>
      <translation>橡皮</translation>
    </message>
    <message>
      <source>Rub out. The right mouse button does too.</source>
      <translation>擦除笔迹。鼠标右键也可以。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Take back the last stroke or change.</source>
      <translation>撤销上一笔或上一次修改。</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Do it again.</source>
      <translation>恢复刚才撤销的操作。</translation>
    </message>
    <message>
      <source>Clear</source>
      <translation>清除</translation>
    </message>
    <message>
      <source>Empty the canvas.</source>
      <translation>清空画布。</translation>
    </message>
    <message>
      <source>It was a…</source>
      <translation>其实是…</translation>
    </message>
    <message>
      <source>Say which digit this is, and the reader learns it. The keys 0 to 9 do the same.</source>
      <translation>说明这是哪个数字，识别器就会学会它。按 0 到 9 键也一样。</translation>
    </message>
    <message>
      <source>Train on all ten digits</source>
      <translation>用全部十个数字训练</translation>
    </message>
    <message>
      <source>Load handwriting of every digit and train on it.</source>
      <translation>载入所有数字的手写样本并开始训练。</translation>
    </message>
    <message>
      <source>Keep the drawing as:</source>
      <translation>把笔迹存为：</translation>
    </message>
    <message>
      <source>Edit the set…</source>
      <translation>编辑数据集…</translation>
    </message>
    <message>
      <source>Rename or delete it, or its classes.</source>
      <translation>重命名或删除它或它的类别。</translation>
    </message>
    <message>
      <source>That looks like {digit}, unknown to your model.</source>
      <translation>这像是 {digit}，你的模型还没学过它。</translation>
    </message>
    <message>
      <source>Draw</source>
      <translation>书写</translation>
    </message>
    <message>
      <source>Press Train, and this view will follow the run.</source>
      <translation>点“训练”后，此视图会随训练更新。</translation>
    </message>
    <message>
      <source>Answers for the test images</source>
      <translation>对测试图像的答案</translation>
    </message>
    <message>
      <source>Answers for the training images</source>
      <translation>对训练图像的答案</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Maths</source>
      <translation>数学</translation>
    </message>
    <message>
      <source>The blue numbers are from the step on show.</source>
      <translation>蓝色的数来自当前显示的这一步。</translation>
    </message>
    <message>
      <source>Show the code</source>
      <translation>显示代码</translation>
    </message>
    <message>
      <source>Under each formula, the lines of NumPy that compute it.</source>
      <translation>在每个公式下面显示计算它的 NumPy 代码。</translation>
    </message>
    <message>
      <source>It is a Bernoulli trial with y = 1 for {digit} and y = 0 otherwise, so here y = {y}.</source>
      <translation>这是一次伯努利试验：{digit} 记作 y = 1，其余记作 y = 0，所以这里 y = {y}。</translation>
    </message>
    <message>
      <source>A drawing has no label, so suppose that it is the answer, {label}.</source>
      <translation>手写的字没有标签，这里假定标签就是答案 {label}。</translation>
    </message>
    <message>
      <source>This image is labelled {label}.</source>
      <translation>这张图像的标签是 {label}。</translation>
    </message>
    <message>
      <source>the first training image</source>
      <translation>第一张训练图像</translation>
    </message>
    <message>
      <source>the next step's image</source>
      <translation>下一步所用的图像</translation>
    </message>
    <message>
      <source>the image on the canvas</source>
      <translation>画布上的图像</translation>
    </message>
    <message>
      <source>A label is one draw from a categorical distribution, so its chance is its own share.</source>
      <translation>标签是从类别分布中抽取的一次结果，所以它的概率就是它自己的份额。</translation>
    </message>
    <message>
      <source>That is for feature {feature} in the score for {digit}, from the next k = {count:,} images.</source>
      <translation>这是 {digit} 的得分中特征 {feature} 的梯度，来自接下来的 k = {count:,} 张图像。</translation>
    </message>
    <message>
      <source>One image at a time.</source>
      <translation>每次一张图像。</translation>
    </message>
    <message>
      <source>The next step sees only the marked {label}. For feature {feature} in the score for {digit}:</source>
      <translation>下一步只看标出的 {label}。对于 {digit} 的得分中的特征 {feature}：</translation>
    </message>
    <message>
      <source>Descent on its loss is ascent on its likelihood:</source>
      <translation>沿它的损失下降，就是沿它的似然上升：</translation>
    </message>
    <message>
      <source>Score.</source>
      <translation>得分。</translation>
    </message>
    <message>
      <source>Each feature x of {image} times its weight w for {digit}, plus the bias.</source>
      <translation>把{image}的每个特征 x 乘以它对数字 {digit} 的权重 w，再加上偏置。</translation>
    </message>
    <message>
      <source>Odds.</source>
      <translation>几率。</translation>
    </message>
    <message>
      <source>A difference of two scores is the log of the odds between those classes.</source>
      <translation>两个得分之差，就是这两个类别之间几率的对数。</translation>
    </message>
    <message>
      <source>Softmax.</source>
      <translation>Softmax。</translation>
    </message>
    <message>
      <source>The sigmoid for many classes: the shares add up to 1.</source>
      <translation>sigmoid 在多个类别上的推广：各份之和为 1。</translation>
    </message>
    <message>
      <source>The score is taken as the log of the odds, which can be any number.</source>
      <translation>把得分看作几率的对数，它可以是任何实数。</translation>
    </message>
    <message>
      <source>Sigmoid.</source>
      <translation>Sigmoid。</translation>
    </message>
    <message>
      <source>Solving for p gives the S-curve.</source>
      <translation>解出 p，就得到 S 曲线。</translation>
    </message>
    <message>
      <source>Likelihood.</source>
      <translation>似然。</translation>
    </message>
    <message>
      <source>Log-likelihood.</source>
      <translation>对数似然。</translation>
    </message>
    <message>
      <source>The chances of all m images multiply, so their logs add.</source>
      <translation>全部 m 张图像的概率相乘，所以它们的对数相加。</translation>
    </message>
    <message>
      <source>Cost.</source>
      <translation>代价。</translation>
    </message>
    <message>
      <source>Gradient.</source>
      <translation>梯度。</translation>
    </message>
    <message>
      <source>By the chain rule, one image's loss ℓ changes with a weight by its error times its feature.</source>
      <translation>由链式法则，一张图像的损失 ℓ 对某个权重的导数，等于误差乘以对应的特征。</translation>
    </message>
    <message>
      <source>Update.</source>
      <translation>更新。</translation>
    </message>
    <message>
      <source>A step downhill, at the rate α = {rate:g}.</source>
      <translation>以学习率 α = {rate:g} 向下走一步。</translation>
    </message>
    <message>
      <source>Why not least squares?</source>
      <translation>为什么不用最小二乘？</translation>
    </message>
    <message>
      <source>Each y is 0 or 1, so its log-odds are −∞ or +∞, and no line can be fitted to those. Hence the likelihood, and steps.</source>
      <translation>每个 y 不是 0 就是 1，其对数几率为 −∞ 或 +∞，无法用直线去拟合。所以要用似然，并一步步求解。</translation>
    </message>
    <message>
      <source>Newton's step.</source>
      <translation>牛顿步。</translation>
    </message>
    <message>
      <source>Descent knows only the slope, and needs a rate. Newton also uses the curvature, and jumps to the bottom of the parabola that fits.</source>
      <translation>梯度下降只知道斜率，因此需要学习率。牛顿法还利用曲率，直接跳到拟合抛物线的最低点。</translation>
    </message>
    <message>
      <source>The penalty then adds its small pull towards zero.</source>
      <translation>随后正则项再把它向零轻轻拉一下。</translation>
    </message>
    <message>
      <source>The answer is {digit} above a threshold of {threshold:g}.</source>
      <translation>概率高于阈值 {threshold:g} 时，答案为 {digit}。</translation>
    </message>
    <message>
      <source>Each class has its own sigmoid. The bars scale them to add up to 1, and L sums over all.</source>
      <translation>每个类别都有自己的 sigmoid。概率条把它们缩放到总和为 1，L 则对全部类别求和。</translation>
    </message>
    <message>
      <source>Training lowers the mean of −L, plus the penalty.</source>
      <translation>训练要降低的是 −L 的平均值加上正则项。</translation>
    </message>
    <message>
      <source>Training lowers the mean of −L.</source>
      <translation>训练降低 −L 的平均值。</translation>
    </message>
    <message>
      <source>Each class has its own w, z and p. Its y is 1 for its own images, and 0 for the others.</source>
      <translation>每个类别都有自己的 w、z 和 p。对它自己的图像 y 为 1，对其他图像 y 为 0。</translation>
    </message>
    <message>
      <source>This method bends the gradient by the curvature H, or by an estimate of it.</source>
      <translation>这种方法用曲率 H 或其估计值来修正梯度。</translation>
    </message>
    <message>
      <source>L1 then moves it towards zero by {amount:.7g}, and stops it there.</source>
      <translation>随后 L1 让它向零移动 {amount:.7g}，到零即止。</translation>
    </message>
    <message>
      <source>They pull its weight hardest.</source>
      <translation>它们对这个权重的拉力最大。</translation>
    </message>
    <message>
      <source>{name} is positive. Threshold {threshold:g}: {errors:,} wrong, precision {precision}, recall {recall}.</source>
      <translation>{name} 为正类。阈值 {threshold:g}：错 {errors:,} 张，精确率 {precision}，召回率 {recall}。</translation>
    </message>
    <message>
      <source>The score here is that of {digit} less that of {rival}.</source>
      <translation>这里的得分是 {digit} 的得分减去 {rival} 的得分。</translation>
    </message>
    <message>
      <source>Score</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>S-curve</source>
      <translation>S 曲线</translation>
    </message>
    <message>
      <source>Each image at its score. With two classes, drag the handle to move the threshold.</source>
      <translation>每张图像位于它的得分处。只有两个类别时，拖动手柄可移动阈值。</translation>
    </message>
    <message>
      <source>Second plot</source>
      <translation>第二张图</translation>
    </message>
    <message>
      <source>Which curve of all the thresholds to show.</source>
      <translation>显示哪一条涵盖所有阈值的曲线。</translation>
    </message>
    <message>
      <source>ROC</source>
      <translation>ROC</translation>
    </message>
    <message>
      <source>Precision</source>
      <translation>精确率</translation>
    </message>
    <message>
      <source>False positive rate</source>
      <translation>假阳性率</translation>
    </message>
    <message>
      <source>Recall</source>
      <translation>召回率</translation>
    </message>
    <message>
      <source>ROC, area {area:.4f}</source>
      <translation>ROC，面积 {area:.4f}</translation>
    </message>
    <message>
      <source>Precision–recall, area {area:.4f}</source>
      <translation>精确率–召回率，面积 {area:.4f}</translation>
    </message>
    <message>
      <source>{share:.0%} of the weights are exactly zero, and left blank.</source>
      <translation>{share:.0%} 的权重恰好为零，显示为空白。</translation>
    </message>
    <message>
      <source>Show all the classes, or one enlarged.</source>
      <translation>显示全部类别，或放大其中一个。</translation>
    </message>
    <message>
      <source>Features</source>
      <translation>特征</translation>
    </message>
    <message>
      <source>Dashes weigh straight edges, arcs weigh bends, and the grid weighs pairs of broad traits.</source>
      <translation>短线表示直边的权重，弧线表示弯曲处的权重，方格表示成对整体特征的权重。</translation>
    </message>
    <message>
      <source>Weighing typical images…</source>
      <translation>正在衡量典型图像…</translation>
    </message>
    <message>
      <source>The evidence that the weights find in typical images.</source>
      <translation>权重在典型图像中找到的证据。</translation>
    </message>
    <message>
      <source>for {digit}</source>
      <translation>支持 {digit}</translation>
    </message>
    <message>
      <source>against</source>
      <translation>反对</translation>
    </message>
    <message>
      <source>Row {row}, column {column}: strongest {weight}, facing {angle}°</source>
      <translation>第 {row} 行，第 {column} 列：最强 {weight}，朝向 {angle}°</translation>
    </message>
    <message>
      <source>bias</source>
      <translation>偏置</translation>
    </message>
    <message>
      <source>Row {row}, column {column}: {weight}</source>
      <translation>第 {row} 行，第 {column} 列：{weight}</translation>
    </message>
    <message>
      <source>All classes</source>
      <translation>全部类别</translation>
    </message>
    <message>
      <source>On typical images</source>
      <translation>在典型图像上</translation>
    </message>
    <message>
      <source>Why {digit} and not {rival}?</source>
      <translation>为什么是 {digit} 而不是 {rival}？</translation>
    </message>
    <message>
      <source>The sum is the score of {digit} less the score of {rival}.</source>
      <translation>总和就是 {digit} 的得分减去 {rival} 的得分。</translation>
    </message>
    <message>
      <source>Draw something or click an image, and see what speaks for the answer.</source>
      <translation>画点什么或点击一张图像，看看答案的依据。</translation>
    </message>
    <message>
      <source>The sum is the log-odds. At the threshold of {threshold:g}, {digit} wins above {bar}.</source>
      <translation>总和是对数几率。阈值为 {threshold:g} 时，高于 {bar} 则判为 {digit}。</translation>
    </message>
    <message>
      <source>The sum is the log-odds of {digit} against {rival}.</source>
      <translation>总和就是 {digit} 相对于 {rival} 的对数几率。</translation>
    </message>
    <message>
      <source>sum</source>
      <translation>总和</translation>
    </message>
    <message>
      <source>Logistic regression that you can draw on and watch learn.</source>
      <translation>可以动手写、看着它学的逻辑回归。</translation>
    </message>
    <message>
      <source>About Digitlab</source>
      <translation>关于 Digitlab</translation>
    </message>
    <message>
      <source>Keyboard shortcuts</source>
      <translation>键盘快捷键</translation>
    </message>
    <message>
      <source>Something went wrong that Digitlab did not expect. Your drawing and your digits are safe.</source>
      <translation>Digitlab 遇到了意外的问题。你的笔迹和已保存的数字都没有丢失。</translation>
    </message>
    <message>
      <source>Keep the drawing as that class, or relabel</source>
      <translation>把笔迹存为该类别，或修改标签</translation>
    </message>
    <message>
      <source>Move through digits, images and steps</source>
      <translation>在数字、图像和步之间移动</translation>
    </message>
    <message>
      <source>Raise or lower a number</source>
      <translation>调高或调低数值</translation>
    </message>
    <message>
      <source>Remove the selected images</source>
      <translation>移除选中的图像</translation>
    </message>
    <message>
      <source>Go to the next control</source>
      <translation>转到下一个控件</translation>
    </message>
    <message>
      <source>{file} already exists. Replace it?</source>
      <translation>{file} 已存在。要替换它吗？</translation>
    </message>
    <message>
      <source>Folder:</source>
      <translation>文件夹：</translation>
    </message>
    <message>
      <source>Kind:</source>
      <translation>类型：</translation>
    </message>
    <message>
      <source>Threshold {threshold:g}</source>
      <translation>阈值 {threshold:g}</translation>
    </message>
    <message>
      <source>Draw one of {digits}</source>
      <translation>写 {digits} 中的一个</translation>
    </message>
    <message>
      <source>OpenCV's 20 images</source>
      <translation>OpenCV 的 20 张图像</translation>
    </message>
    <message>
      <source>MNIST + generated</source>
      <translation>MNIST + 生成图像</translation>
    </message>
    <message>
      <source>My digits</source>
      <translation>我的数字</translation>
    </message>
    <message>
      <source>all ten digits</source>
      <translation>全部十个数字</translation>
    </message>
    <message>
      <source>{first} and {second}</source>
      <translation>{first} 和 {second}</translation>
    </message>
    <message>
      <source>{count} classes</source>
      <translation>{count} 个类别</translation>
    </message>
    <message>
      <source>Draw a digit or a number</source>
      <translation>写一个数字或多位数</translation>
    </message>
    <message>
      <source>Draw {first} or {second}</source>
      <translation>写一个 {first} 或 {second}</translation>
    </message>
    <message>
      <source>What the model is shown of each image: its pixels, the directions of its strokes, or a measure or two.</source>
      <translation>模型看到的图像内容：像素、笔画方向，或一两个度量。</translation>
    </message>
    <message>
      <source>Measures</source>
      <translation>度量</translation>
    </message>
    <message>
      <source>The one or two numbers that each image becomes.</source>
      <translation>每张图像变成的一两个数。</translation>
    </message>
    <message>
      <source>Degree</source>
      <translation>次数</translation>
    </message>
    <message>
      <source>Above 1, the measures' powers and products let the boundary bend.</source>
      <translation>大于 1 时，度量的幂和乘积使边界可以弯曲。</translation>
    </message>
    <message>
      <source>Scaled</source>
      <translation>标准化</translation>
    </message>
    <message>
      <source>Give each a mean of 0 and a spread of 1. Without that, descent crawls.</source>
      <translation>使每个度量的均值为 0、标准差为 1。否则下降会很慢。</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>方法</translation>
    </message>
    <message>
      <source>How the weights are moved towards the lowest cost.</source>
      <translation>如何把权重移向最低的代价。</translation>
    </message>
    <message>
      <source>Rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>How far each step goes. Too low crawls; too high overshoots.</source>
      <translation>每一步走多远。太低则缓慢，太高则冲过头。</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>步数</translation>
    </message>
    <message>
      <source>The most steps to take. A run that has converged stops sooner.</source>
      <translation>最多走多少步。收敛后会提前停止。</translation>
    </message>
    <message>
      <source>Penalty</source>
      <translation>正则项</translation>
    </message>
    <message>
      <source>A price on large weights. L2 keeps them small; L1 makes many exactly zero.</source>
      <translation>对大权重的惩罚。L2 让权重保持较小；L1 让许多权重恰好为零。</translation>
    </message>
    <message>
      <source>Strength λ</source>
      <translation>强度 λ</translation>
    </message>
    <message>
      <source>How much the penalty counts.</source>
      <translation>正则项所占的分量。</translation>
    </message>
    <message>
      <source>One sigmoid for each class against the rest, or one softmax over all.</source>
      <translation>每个类别一个 sigmoid 对其余类别，或所有类别共用一个 softmax。</translation>
    </message>
    <message>
      <source>Rate rule</source>
      <translation>学习率规则</translation>
    </message>
    <message>
      <source>Step by the mean gradient, by its sum, or like OpenCV by the mean divided again.</source>
      <translation>按平均梯度、按梯度之和，或像 OpenCV 那样把平均值再除一次来更新。</translation>
    </message>
    <message>
      <source>Batch size</source>
      <translation>批量大小</translation>
    </message>
    <message>
      <source>How many images each step looks at.</source>
      <translation>每一步看多少张图像。</translation>
    </message>
    <message>
      <source>Threshold</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>The probability above which the answer is the second class.</source>
      <translation>概率高于此值时，答案为第二个类别。</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>The same seed shuffles the images the same way.</source>
      <translation>相同的种子会以相同的方式打乱图像。</translation>
    </message>
    <message>
      <source>Whole batch</source>
      <translation>全批量</translation>
    </message>
    <message>
      <source>Mini-batch</source>
      <translation>小批量</translation>
    </message>
    <message>
      <source>Newton</source>
      <translation>牛顿法</translation>
    </message>
    <message>
      <source>One-vs-rest</source>
      <translation>一对其余</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>平均</translation>
    </message>
    <message>
      <source>Sum</source>
      <translation>求和</translation>
    </message>
    <message>
      <source>{count:,} images</source>
      <translation>{count:,} 张图像</translation>
    </message>
    <message>
      <source>{count:,} edited</source>
      <translation>已修改 {count:,} 张</translation>
    </message>
    <message>
      <source>from weights set by hand</source>
      <translation>从手动设定的权重开始</translation>
    </message>
    <message>
      <source>an 8</source>
      <translation>8</translation>
    </message>
    <message>
      <source>a {digit}</source>
      <translation>{digit}</translation>
    </message>
    <message>
      <source>Not scaled</source>
      <translation>未标准化</translation>
    </message>
    <message>
      <source>Save as a lesson</source>
      <translation>另存为课程</translation>
    </message>
    <message>
      <source>Add a step</source>
      <translation>添加一步</translation>
    </message>
    <message>
      <source>Add this set-up as a step…</source>
      <translation>把当前设置添加为一步…</translation>
    </message>
    <message>
      <source>Change this step's words…</source>
      <translation>修改这一步的文字…</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>What the lesson is called.</source>
      <translation>这节课的名称。</translation>
    </message>
    <message>
      <source>What to watch</source>
      <translation>观察要点</translation>
    </message>
    <message>
      <source>Two or three sentences for the learner.</source>
      <translation>写给学习者的两三句话。</translation>
    </message>
    <message>
      <source>Ask for a prediction first (optional)</source>
      <translation>先请学习者预测（可选）</translation>
    </message>
    <message>
      <source>The runs wait for it.</source>
      <translation>预测之后才开始训练。</translation>
    </message>
    <message>
      <source>Up to five short answers, one on each line, with * before the right one</source>
      <translation>最多五个简短答案，每行一个，在正确答案前加 *</translation>
    </message>
    <message>
      <source>The learner chooses among these.</source>
      <translation>学习者从中选择。</translation>
    </message>
    <message>
      <source>Change a step</source>
      <translation>修改一步</translation>
    </message>
    <message>
      <source>Saved {file}.</source>
      <translation>已保存 {file}。</translation>
    </message>
    <message>
      <source>My lesson</source>
      <translation>我的课程</translation>
    </message>
    <message>
      <source>Remove this step</source>
      <translation>删除这一步</translation>
    </message>
    <message>
      <source>Predict this, and see what happens.</source>
      <translation>作出这个预测，看看结果如何。</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>What to do or to watch.</source>
      <translation>要做什么，或要观察什么。</translation>
    </message>
    <message>
      <source>Add a step to this lesson, or change this one.</source>
      <translation>给这一课添加一步，或修改这一步。</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Go to the step before.</source>
      <translation>回到上一步。</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>Go on with the lesson.</source>
      <translation>继续这一课。</translation>
    </message>
    <message>
      <source>Close the lesson.</source>
      <translation>关闭这一课。</translation>
    </message>
    <message>
      <source>Lesson {number} of {count}: {title}</source>
      <translation>第 {number} 课（共 {count} 课）：{title}</translation>
    </message>
    <message>
      <source>You predicted “{guess}”.</source>
      <translation>你的预测是“{guess}”。</translation>
    </message>
    <message>
      <source>Next lesson</source>
      <translation>下一课</translation>
    </message>
    <message>
      <source>Finish</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>step {place} of {count}</source>
      <translation>第 {place} 步，共 {count} 步</translation>
    </message>
    <message>
      <source>Right: “{guess}”.</source>
      <translation>对了：“{guess}”。</translation>
    </message>
    <message>
      <source>Show me</source>
      <translation>直接看结果</translation>
    </message>
    <message>
      <source>Not “{guess}”, but “{answer}”.</source>
      <translation>不是“{guess}”，而是“{answer}”。</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>New set…</source>
      <translation>新建数据集…</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Open a folder…</source>
      <translation>打开文件夹…</translation>
    </message>
    <message>
      <source>Merge into my set…</source>
      <translation>并入我的数据集…</translation>
    </message>
    <message>
      <source>Save the model…</source>
      <translation>保存模型…</translation>
    </message>
    <message>
      <source>Save as a lesson…</source>
      <translation>另存为课程…</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>My digits…</source>
      <translation>我的数字…</translation>
    </message>
    <message>
      <source>This data set…</source>
      <translation>当前数据集…</translation>
    </message>
    <message>
      <source>The model, for OpenCV…</source>
      <translation>供 OpenCV 使用的模型…</translation>
    </message>
    <message>
      <source>The run, as Python…</source>
      <translation>本次训练的 Python 脚本…</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Paste a picture</source>
      <translation>粘贴图片</translation>
    </message>
    <message>
      <source>Clear the canvas</source>
      <translation>清空画布</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>One step</source>
      <translation>单步</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Choose a lesson</source>
      <translation>选择课程</translation>
    </message>
    <message>
      <source>Next step of the lesson</source>
      <translation>课程的下一步</translation>
    </message>
    <message>
      <source>Step before</source>
      <translation>课程的上一步</translation>
    </message>
    <message>
      <source>Fill the window</source>
      <translation>填满窗口</translation>
    </message>
    <message>
      <source>Back, or clear the canvas</source>
      <translation>返回，或清空画布</translation>
    </message>
    <message>
      <source>Larger text</source>
      <translation>放大文字</translation>
    </message>
    <message>
      <source>Smaller text</source>
      <translation>缩小文字</translation>
    </message>
    <message>
      <source>Full screen</source>
      <translation>全屏</translation>
    </message>
    <message>
      <source>Like the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;Train</source>
      <translation>训练(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>Open recent</source>
      <translation>最近打开</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>Colours</source>
      <translation>配色</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Larger text would not fit this screen.</source>
      <translation>文字再大，屏幕就放不下了。</translation>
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
      <source>Nothing yet</source>
      <translation>暂无</translation>
    </message>
    <message>
      <source>Open a picture, data set, model or lesson</source>
      <translation>打开图片、数据集、模型或课程</translation>
    </message>
    <message>
      <source>Open a folder with a folder for each class</source>
      <translation>打开一个文件夹（每个类别一个子文件夹）</translation>
    </message>
    <message>
      <source>Merge into my set</source>
      <translation>并入我的数据集</translation>
    </message>
    <message>
      <source>The canvas shows the last of {count:,} pictures. Undo goes back through them.</source>
      <translation>画布显示的是 {count:,} 张图片中的最后一张。用“撤销”可逐张回看。</translation>
    </message>
    <message>
      <source>Save the answers</source>
      <translation>保存答案</translation>
    </message>
    <message>
      <source>Saved your model's answers in {file}.</source>
      <translation>已把你的模型的答案保存到 {file}。</translation>
    </message>
    <message>
      <source>Saved the ten-digit reader's answers in {file}.</source>
      <translation>已把十数字识别器的答案保存到 {file}。</translation>
    </message>
    <message>
      <source>Opened {file}.</source>
      <translation>已打开 {file}。</translation>
    </message>
    <message>
      <source>No digits were found in the picture.</source>
      <translation>图片中没有找到数字。</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>查看</translation>
    </message>
    <message>
      <source>There is no picture or file to paste.</source>
      <translation>没有可粘贴的图片或文件。</translation>
    </message>
    <message>
      <source>{first} {second}</source>
      <translation>{first}{second}</translation>
    </message>
    <message>
      <source>Pasted page</source>
      <translation>粘贴的页面</translation>
    </message>
    <message>
      <source>Export My digits</source>
      <translation>导出“我的数字”</translation>
    </message>
    <message>
      <source>Export this data set</source>
      <translation>导出当前数据集</translation>
    </message>
    <message>
      <source>Export this view</source>
      <translation>导出此视图</translation>
    </message>
    <message>
      <source>Saved {file}, with its data beside it.</source>
      <translation>已保存 {file}，数据文件在它旁边。</translation>
    </message>
    <message>
      <source>Export as Python</source>
      <translation>导出为 Python</translation>
    </message>
    <message>
      <source>Save the model</source>
      <translation>保存模型</translation>
    </message>
    <message>
      <source>Export for OpenCV</source>
      <translation>导出给 OpenCV</translation>
    </message>
    <message>
      <source>There is no run on this data yet. Press Train first.</source>
      <translation>还没有在这份数据上训练过。请先按“训练”。</translation>
    </message>
    <message>
      <source>There is no model yet. Press Train first.</source>
      <translation>还没有模型。请先点“训练”。</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Follow up this notice.</source>
      <translation>处理这条提示。</translation>
    </message>
    <message>
      <source>Take this change back.</source>
      <translation>撤销这次更改。</translation>
    </message>
    <message>
      <source>Stop this work.</source>
      <translation>停止这项工作。</translation>
    </message>
    <message>
      <source>The run is removed.</source>
      <translation>已删除这次训练。</translation>
    </message>
    <message>
      <source>The text is copied.</source>
      <translation>文本已复制。</translation>
    </message>
    <message>
      <source>Cancelled.</source>
      <translation>已取消。</translation>
    </message>
    <message>
      <source>Digitlab will close when this is done.</source>
      <translation>完成后 Digitlab 将关闭。</translation>
    </message>
    <message>
      <source>Draw a digit and open Why to see the evidence, or drag along the curve to rewind.</source>
      <translation>写一个数字并打开“为什么”查看依据，或沿曲线拖动来回看。</translation>
    </message>
    <message>
      <source>Drag the timeline: the boundary moves in Plane, and the weights in Landscape.</source>
      <translation>拖动时间轴：边界在“平面”中移动，权重在“地形”中移动。</translation>
    </message>
    <message>
      <source>Choose MNIST as the data to learn all ten digits.</source>
      <translation>把数据换成 MNIST，就能学习全部十个数字。</translation>
    </message>
    <message>
      <source>Draw another, and open Why to see the evidence. If it is wrong, teach it that one too.</source>
      <translation>再画一个，打开“为什么”查看依据。如果答错了，就把这个也教给它。</translation>
    </message>
    <message>
      <source>Try Directions as the features: the same model then reads far better.</source>
      <translation>试试把特征改为“方向”：同一个模型会认得准得多。</translation>
    </message>
    <message>
      <source>Choose a lesson above, try a rate of 0.01, or choose MNIST to learn all ten digits.</source>
      <translation>在上方选择一课，试试 0.01 的学习率，或选择 MNIST 学习全部十个数字。</translation>
    </message>
    <message>
      <source>The curve is from the earlier settings. Press Train to use the new ones.</source>
      <translation>这条曲线来自之前的设置。点“训练”以使用新设置。</translation>
    </message>
    <message>
      <source>Use {rate:g}</source>
      <translation>改用 {rate:g}</translation>
    </message>
    <message>
      <source>{count:,} moved to training.</source>
      <translation>已将 {count:,} 张移到训练集。</translation>
    </message>
    <message>
      <source>{count:,} moved to test.</source>
      <translation>已将 {count:,} 张移到测试集。</translation>
    </message>
    <message>
      <source>{count:,} removed.</source>
      <translation>已移除 {count:,} 张。</translation>
    </message>
    <message>
      <source>The lesson uses the images as they came. Your edits are kept.</source>
      <translation>课程使用原始图像。你的修改仍然保留。</translation>
    </message>
    <message>
      <source>{count:,} relabelled as {label}.</source>
      <translation>已将 {count:,} 张的标签改为 {label}。</translation>
    </message>
    <message>
      <source>The original is restored.</source>
      <translation>已恢复原始数据。</translation>
    </message>
    <message>
      <source>Use them</source>
      <translation>使用修改</translation>
    </message>
    <message>
      <source>{cause}</source>
      <translation>{cause}</translation>
    </message>
    <message>
      <source>Preparing the images</source>
      <translation>正在准备图像</translation>
    </message>
    <message>
      <source>The lesson's weights do not fit its features.</source>
      <translation>课程中的权重与它的特征不匹配。</translation>
    </message>
    <message>
      <source>{set} is deleted.</source>
      <translation>已删除 {set}。</translation>
    </message>
    <message>
      <source>Retrain your model with them</source>
      <translation>用它们重新训练你的模型</translation>
    </message>
    <message>
      <source>To teach other classes than digits, use File ▸ New set, or merge this file.</source>
      <translation>要教数字以外的类别，请使用“文件 ▸ 新建数据集”，或并入这个文件。</translation>
    </message>
    <message>
      <source>Draw first, and then say what it is.</source>
      <translation>请先画，再说明它是什么。</translation>
    </message>
    <message>
      <source>Added to {set} as {label}.</source>
      <translation>已作为 {label} 加入 {set}。</translation>
    </message>
    <message>
      <source>Added to My digits as {label}.</source>
      <translation>已作为 {label} 加入“我的数字”。</translation>
    </message>
    <message>
      <source>{set} is changed.</source>
      <translation>已修改 {set}。</translation>
    </message>
    <message>
      <source>Draw an example, and press its class. A few of each will do.</source>
      <translation>画一个例子，再按它所属的类别。每类几个就够了。</translation>
    </message>
    <message>
      <source>Nothing is new: those images are in the set, or were removed from it.</source>
      <translation>没有新内容：这些图像已在数据集中，或已从中移除。</translation>
    </message>
    <message>
      <source>{count:,} new images joined My digits.</source>
      <translation>“我的数字”新增了 {count:,} 张图像。</translation>
    </message>
    <message>
      <source>{count:,} new images joined {set}.</source>
      <translation>{count:,} 张新图像已加入 {set}。</translation>
    </message>
    <message>
      <source>The data changed, so the run was stopped.</source>
      <translation>数据已改变，训练已停止。</translation>
    </message>
    <message>
      <source>Advice</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>What to watch, or what to try next.</source>
      <translation>该观察什么，或接下来可以试什么。</translation>
    </message>
    <message>
      <source>Use this rate</source>
      <translation>使用此学习率</translation>
    </message>
    <message>
      <source>Train again at the rate that worked.</source>
      <translation>用试验成功的学习率重新训练。</translation>
    </message>
    <message>
      <source>Sweep λ</source>
      <translation>扫描 λ</translation>
    </message>
    <message>
      <source>Sweep the rate</source>
      <translation>扫描学习率</translation>
    </message>
    <message>
      <source>Sweep the number of images</source>
      <translation>扫描图像数量</translation>
    </message>
    <message>
      <source>Show the true minimum</source>
      <translation>显示真正的最小值</translation>
    </message>
    <message>
      <source>Seconds instead of steps</source>
      <translation>横轴用秒而不是步</translation>
    </message>
    <message>
      <source>Try a range of rates</source>
      <translation>尝试一组学习率</translation>
    </message>
    <message>
      <source>Remove all but the pinned</source>
      <translation>移除所有未固定的曲线</translation>
    </message>
    <message>
      <source>Log scale</source>
      <translation>对数坐标</translation>
    </message>
    <message>
      <source>Spread out the small costs.</source>
      <translation>把较小的代价拉开显示。</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>步</translation>
    </message>
    <message>
      <source>Cost</source>
      <translation>代价</translation>
    </message>
    <message>
      <source>Drag along the curve to go back to an earlier step.</source>
      <translation>沿曲线拖动，可回到之前的某一步。</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>秒</translation>
    </message>
    <message>
      <source>Training cost</source>
      <translation>训练代价</translation>
    </message>
    <message>
      <source>Test cost</source>
      <translation>测试代价</translation>
    </message>
    <message>
      <source>{name} (pinned)</source>
      <translation>{name}（已固定）</translation>
    </message>
    <message>
      <source>Cost curve</source>
      <translation>代价曲线</translation>
    </message>
    <message>
      <source>Press Train to see the cost fall.</source>
      <translation>点“训练”，看代价下降。</translation>
    </message>
    <message>
      <source>Minimum</source>
      <translation>最小值</translation>
    </message>
    <message>
      <source>The images to train on. File ▸ Open adds your own.</source>
      <translation>用来训练的图像。可通过“文件 ▸ 打开”使用你自己的数据。</translation>
    </message>
    <message>
      <source>Training images</source>
      <translation>训练图像数</translation>
    </message>
    <message>
      <source>How many images to train on, shared evenly among the classes.</source>
      <translation>用多少张图像训练，各类别平均分配。</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>不使用</translation>
    </message>
    <message>
      <source>Add to this set</source>
      <translation>加入此数据集</translation>
    </message>
    <message>
      <source>Test on them</source>
      <translation>用来测试</translation>
    </message>
    <message>
      <source>What to do with the digits that you have drawn and labelled.</source>
      <translation>如何使用你写下并标注的数字。</translation>
    </message>
    <message>
      <source>Use all</source>
      <translation>全部使用</translation>
    </message>
    <message>
      <source>All the classes and all the images.</source>
      <translation>所有类别和所有图像。</translation>
    </message>
    <message>
      <source>Writers</source>
      <translation>书写者</translation>
    </message>
    <message>
      <source>Train on some people's drawings, and test on another's.</source>
      <translation>用一些人的笔迹训练，用另一个人的笔迹测试。</translation>
    </message>
    <message>
      <source>Choose the classes, the number of images, and whether to use your own.</source>
      <translation>选择类别、图像数量，以及是否使用你自己的数字。</translation>
    </message>
    <message>
      <source>{name} (edited)</source>
      <translation>{name}（已修改）</translation>
    </message>
    <message>
      <source>Train on this class, or leave it out.</source>
      <translation>用这个类别训练，或不用它。</translation>
    </message>
    <message>
      <source>Train on</source>
      <translation>用于训练</translation>
    </message>
    <message>
      <source>Test on</source>
      <translation>用于测试</translation>
    </message>
    <message>
      <source>Classes</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Drawn here</source>
      <translation>在此书写</translation>
    </message>
    <message>
      <source>{name} must be a number from {low:,} to {high:,}.</source>
      <translation>{name} 必须是 {low:,} 到 {high:,} 之间的数。</translation>
    </message>
    <message>
      <source>How many steps these weights have taken.</source>
      <translation>这些权重已经走了多少步。</translation>
    </message>
    <message>
      <source>The mean loss on the training images, plus the penalty.</source>
      <translation>训练图像的平均损失加上正则项。</translation>
    </message>
    <message>
      <source>Training accuracy</source>
      <translation>训练准确率</translation>
    </message>
    <message>
      <source>The share of the training images that are read right.</source>
      <translation>训练图像中识别正确的比例。</translation>
    </message>
    <message>
      <source>Test accuracy</source>
      <translation>测试准确率</translation>
    </message>
    <message>
      <source>The share of the test images that are read right.</source>
      <translation>测试图像中识别正确的比例。</translation>
    </message>
    <message>
      <source>Converged at</source>
      <translation>收敛于</translation>
    </message>
    <message>
      <source>Test, {count:,} seen</source>
      <translation>测试（{count:,} 张见过）</translation>
    </message>
    <message>
      <source>More settings…</source>
      <translation>更多设置…</translation>
    </message>
    <message>
      <source>The rest of the hyperparameters.</source>
      <translation>其余的超参数。</translation>
    </message>
    <message>
      <source>Surveying the cost…</source>
      <translation>正在测绘代价…</translation>
    </message>
    <message>
      <source>downhill, −gradient</source>
      <translation>下坡方向，−梯度</translation>
    </message>
    <message>
      <source>lowest cost, {cost}</source>
      <translation>最低代价 {cost}</translation>
    </message>
    <message>
      <source>A slice of {count:,} dimensions</source>
      <translation>{count:,} 维空间的切片</translation>
    </message>
    <message>
      <source>Weight w</source>
      <translation>权重 w</translation>
    </message>
    <message>
      <source>Bias b</source>
      <translation>偏置 b</translation>
    </message>
    <message>
      <source>Weights, towards the lowest cost</source>
      <translation>权重，朝向最低代价</translation>
    </message>
    <message>
      <source>Weights, sideways</source>
      <translation>权重，侧向</translation>
    </message>
    <message>
      <source>next step</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>No minimum: it falls for ever</source>
      <translation>没有最小值：一直下降</translation>
    </message>
    <message>
      <source>First measure</source>
      <translation>第一个度量</translation>
    </message>
    <message>
      <source>Second measure</source>
      <translation>第二个度量</translation>
    </message>
    <message>
      <source>Degree {degree}</source>
      <translation>{degree} 次</translation>
    </message>
    <message>
      <source>No second</source>
      <translation>不用第二个</translation>
    </message>
    <message>
      <source>A course of about an hour, in steps that set up an experiment and say what to watch.</source>
      <translation>约一小时的课程，每一步都会布置一个实验并说明要观察什么。</translation>
    </message>
    <message>
      <source>End the run, and keep the weights that it has reached.</source>
      <translation>结束训练，保留已得到的权重。</translation>
    </message>
    <message>
      <source>Forget the model and the curves that are not pinned.</source>
      <translation>清除模型和未固定的曲线。</translation>
    </message>
    <message>
      <source>Pace</source>
      <translation>速度</translation>
    </message>
    <message>
      <source>How many steps to show each second.</source>
      <translation>每秒显示多少步。</translation>
    </message>
    <message>
      <source>Sweeps, a range of rates, and the true minimum.</source>
      <translation>扫描、一组学习率，以及真正的最小值。</translation>
    </message>
    <message>
      <source>The answers and accuracies use this threshold. Click to put it back to 0.5.</source>
      <translation>答案和准确率都使用这个阈值。点击可恢复为 0.5。</translation>
    </message>
    <message>
      <source>{count} a second</source>
      <translation>每秒 {count} 步</translation>
    </message>
    <message>
      <source>Full speed</source>
      <translation>全速</translation>
    </message>
    <message>
      <source>Click a run to bring it back. Tick it to pin it, so that it is kept. Delete removes it.</source>
      <translation>点击一次训练可找回它。勾选可将它固定保留。按 Delete 删除。</translation>
    </message>
    <message>
      <source>Trying each value…</source>
      <translation>正在尝试每个值…</translation>
    </message>
    <message>
      <source>Each run gets a row here. Compare has sweeps, which try several values.</source>
      <translation>每次训练在这里占一行。“比较”中的扫描可以尝试多个值。</translation>
    </message>
    <message>
      <source>Runs</source>
      <translation>记录</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Time
(s)</source>
      <translation>时间
（秒）</translation>
    </message>
    <message>
      <source>Training
cost</source>
      <translation>训练
代价</translation>
    </message>
    <message>
      <source>Training
accuracy</source>
      <translation>训练
准确率</translation>
    </message>
    <message>
      <source>Test
cost</source>
      <translation>测试
代价</translation>
    </message>
    <message>
      <source>Test
accuracy</source>
      <translation>测试
准确率</translation>
    </message>
    <message>
      <source>At most {count} runs can be pinned.</source>
      <translation>最多可固定 {count} 次训练。</translation>
    </message>
    <message>
      <source>Validation, {count:,} held out</source>
      <translation>验证，留出 {count:,} 张</translation>
    </message>
    <message>
      <source>Train with the best value.</source>
      <translation>用最佳值训练。</translation>
    </message>
    <message>
      <source>Go back to the table of runs.</source>
      <translation>回到训练记录表。</translation>
    </message>
    <message>
      <source>Best: {validation} in validation. Tested once, it reads {test}.</source>
      <translation>最佳：验证准确率 {validation}。只测试一次，准确率为 {test}。</translation>
    </message>
    <message>
      <source>Use {value}</source>
      <translation>使用 {value}</translation>
    </message>
    <message>
      <source>Accuracy, %</source>
      <translation>准确率（%）</translation>
    </message>
    <message>
      <source>Cost, without the penalty</source>
      <translation>代价（不含正则项）</translation>
    </message>
    <message>
      <source>Train with these settings, from zero weights or from those that you set by hand.</source>
      <translation>用这些设置训练，从零权重或你手动设定的权重开始。</translation>
    </message>
    <message>
      <source>Hold the run, or let it go on.</source>
      <translation>暂停或继续训练。</translation>
    </message>
    <message>
      <source>Take one step and wait.</source>
      <translation>走一步后等待。</translation>
    </message>
    <message>
      <source>Timeline</source>
      <translation>时间轴</translation>
    </message>
    <message>
      <source>Train from here</source>
      <translation>从这里训练</translation>
    </message>
    <message>
      <source>Views</source>
      <translation>视图</translation>
    </message>
    <message>
      <source>Ways to look inside the model.</source>
      <translation>观察模型内部的几种方式。</translation>
    </message>
    <message>
      <source>Explain this view</source>
      <translation>解释此视图</translation>
    </message>
    <message>
      <source>Back to all the panels (Esc).</source>
      <translation>返回所有面板（Esc）。</translation>
    </message>
    <message>
      <source>Fill the window with this view (F9).</source>
      <translation>用此视图填满窗口（F9）。</translation>
    </message>
    <message>
      <source>Weights</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>The weights…</source>
      <translation>权重…</translation>
    </message>
    <message>
      <source>What the model has learnt, as a picture for each class.</source>
      <translation>模型学到的东西，每个类别一幅图。</translation>
    </message>
    <message>
      <source>A weight says how much one feature counts towards a class. Ink where a picture has the class's colour raises that class's score, and ink on the other colour lowers it. Training only ever changes these numbers and the bias.</source>
      <translation>权重表示一个特征对某个类别有多大贡献。墨迹落在该类别颜色处会提高它的得分，落在另一种颜色处则会降低。训练改变的只有这些数和偏置。</translation>
    </message>
    <message>
      <source>Why</source>
      <translation>为什么</translation>
    </message>
    <message>
      <source>The evidence…</source>
      <translation>证据…</translation>
    </message>
    <message>
      <source>Which parts of the drawing speak for the answer, and which against.</source>
      <translation>笔迹的哪些部分支持这个答案，哪些部分反对。</translation>
    </message>
    <message>
      <source>Each feature of the drawing, times its weight, is a piece of evidence. Its colour is that of the class that it speaks for. With the bias, the pieces add up exactly to the score that decides the answer.</source>
      <translation>图画的每个特征乘以它的权重，就是一条证据。它的颜色就是它所支持的类别的颜色。这些证据加上偏置，正好等于决定答案的得分。</translation>
    </message>
    <message>
      <source>The S-curve…</source>
      <translation>S 曲线…</translation>
    </message>
    <message>
      <source>How scores become probabilities, and where the answer changes.</source>
      <translation>得分如何变成概率，答案在哪里改变。</translation>
    </message>
    <message>
      <source>The sigmoid turns a score, which can be any number, into a probability. Each mark is an image at its score, and training pushes the two classes towards opposite ends. With two classes you can drag the threshold, and the ROC and precision–recall curves show what every other would give.</source>
      <translation>sigmoid 把可以是任意数的得分变成概率。每个标记是一张图像，位于它的得分处，训练把两个类别推向两端。只有两个类别时可以拖动阈值，ROC 曲线和精确率–召回率曲线展示其他每个阈值的结果。</translation>
    </message>
    <message>
      <source>Confusion</source>
      <translation>混淆矩阵</translation>
    </message>
    <message>
      <source>The confusion matrix…</source>
      <translation>混淆矩阵…</translation>
    </message>
    <message>
      <source>Which classes are taken for which. Click a cell to see its images.</source>
      <translation>哪些类别被认成了哪些。点击格子可查看其中的图像。</translation>
    </message>
    <message>
      <source>Each row holds the images with one label, and each column those with one answer. The diagonal counts the right answers, and every other cell one kind of mistake. Click a cell to see its images.</source>
      <translation>每一行是同一标签的图像，每一列是同一答案的图像。对角线统计正确的答案，其他每一格统计一种错误。点击一格可查看其中的图像。</translation>
    </message>
    <message>
      <source>The maths…</source>
      <translation>数学…</translation>
    </message>
    <message>
      <source>The formulas, with this step's numbers in them.</source>
      <translation>代入了这一步数值的公式。</translation>
    </message>
    <message>
      <source>This is the whole method, from one image's score to one weight's next value. The blue numbers come from the image on the canvas and the step on show. They have enough figures for you to redo the step by hand.</source>
      <translation>这里是完整的方法，从一张图像的得分到一个权重的下一个值。蓝色的数来自画布上的图像和当前显示的一步。它们的位数足够你手算重做这一步。</translation>
    </message>
    <message>
      <source>Curve</source>
      <translation>曲线</translation>
    </message>
    <message>
      <source>The curve…</source>
      <translation>曲线…</translation>
    </message>
    <message>
      <source>The cost at every step.</source>
      <translation>每一步的代价。</translation>
    </message>
    <message>
      <source>The cost says how surprised the model is by the labels, and training lowers it step by step. The dashed test cost is taken on images that it never learns from, and rises when it overfits. Drag along the curve to take the whole window back to a step.</source>
      <translation>代价表示标签让模型有多意外，训练一步步降低它。虚线的测试代价取自模型从未学过的图像，过拟合时会上升。沿曲线拖动，可让整个窗口回到某一步。</translation>
    </message>
    <message>
      <source>Landscape</source>
      <translation>地形</translation>
    </message>
    <message>
      <source>The landscape…</source>
      <translation>地形…</translation>
    </message>
    <message>
      <source>The cost as a bowl, with each run's path down it.</source>
      <translation>把代价画成一只碗，以及每次训练下行的路径。</translation>
    </message>
    <message>
      <source>Each place on this map is a choice of weights, and the contours join choices of equal cost. Descent steps straight downhill, as far as the rate says, and so draws a path to the bottom. With measures of degree 1 as the features, you can drag the point yourself.</source>
      <translation>图上每个位置是一组权重，等高线连接代价相等的位置。梯度下降径直向下坡走，步长由学习率决定，于是画出一条通往谷底的路径。特征为 1 次的度量时，你可以自己拖动这个点。</translation>
    </message>
    <message>
      <source>Mosaic</source>
      <translation>拼图</translation>
    </message>
    <message>
      <source>The mosaic…</source>
      <translation>图像拼图…</translation>
    </message>
    <message>
      <source>The images, with their labels.</source>
      <translation>图像及其标签。</translation>
    </message>
    <message>
      <source>The model learns from the training images, and the test images are kept back to check it. A red frame marks a misread image: 1→0 is a 1 that was read as 0. Click an image to classify it.</source>
      <translation>模型从训练图像中学习，测试图像留作检验。红框标出识别错误的图像：1→0 表示一个 1 被读成了 0。点击图像即可对它分类。</translation>
    </message>
    <message>
      <source>Plane</source>
      <translation>平面</translation>
    </message>
    <message>
      <source>The plane…</source>
      <translation>平面…</translation>
    </message>
    <message>
      <source>The images as points, with the boundary between the classes.</source>
      <translation>把图像画成点，并画出类别之间的边界。</translation>
    </message>
    <message>
      <source>Each image is a point, and the shading is the model's probability at each place. The answer changes at the boundary, which moves as the model learns. With measures of degree 1 as the features, you can drag the boundary yourself.</source>
      <translation>每张图像是一个点，底色是模型在各处给出的概率。答案在边界处改变，边界随模型的学习而移动。特征为 1 次的度量时，你可以自己拖动边界。</translation>
    </message>
    <message>
      <source>The runs…</source>
      <translation>训练记录…</translation>
    </message>
    <message>
      <source>The runs so far, and the last sweep.</source>
      <translation>到目前为止的训练，以及最近一次扫描。</translation>
    </message>
    <message>
      <source>Each row is a run, named by what sets it apart, and a click brings it back. Judge by the test figures, since a model can always learn its training images by heart. To choose a setting fairly, sweep it under Compare, which holds out images for validation.</source>
      <translation>每一行是一次训练，以它与众不同之处命名，点击即可找回。请以测试数字为准，因为模型总能把训练图像背下来。要公正地选择一项设置，请在“比较”中扫描它，扫描会留出图像用于验证。</translation>
    </message>
    <message>
      <source>Rival</source>
      <translation>对比数字</translation>
    </message>
    <message>
      <source>The class to weigh the answer against.</source>
      <translation>用来和答案比较的类别。</translation>
    </message>
    <message>
      <source>against the runner-up</source>
      <translation>对比第二名</translation>
    </message>
    <message>
      <source>against {digit}</source>
      <translation>对比 {digit}</translation>
    </message>
    <message>
      <source>There is no array called {name} in it.</source>
      <translation>其中没有名为 {name} 的数组。</translation>
    </message>
    <message>
      <source>The archive is locked with a password.</source>
      <translation>压缩包有密码保护。</translation>
    </message>
    <message>
      <source>There is not enough memory for this. Close other programs, or use fewer images.</source>
      <translation>内存不足。请关闭其他程序，或减少图像数量。</translation>
    </message>
    <message>
      <source>{file}: {cause}</source>
      <translation>{file}：{cause}</translation>
    </message>
    <message>
      <source>{file} could not be used, and has been kept as {kept}.</source>
      <translation>{file} 无法使用，已另存为 {kept}。</translation>
    </message>
    <message>
      <source>The file has no valid format version.</source>
      <translation>文件没有有效的格式版本。</translation>
    </message>
    <message>
      <source>{file}: It was made by a newer Digitlab (format {version}); update Digitlab to open it.</source>
      <translation>{file}：它由更新版本的 Digitlab 生成（格式 {version}）；请升级 Digitlab 后再打开。</translation>
    </message>
    <message>
      <source>There is no such file.</source>
      <translation>没有这个文件。</translation>
    </message>
    <message>
      <source>The file is cut short or damaged.</source>
      <translation>文件不完整或已损坏。</translation>
    </message>
    <message>
      <source>It cannot be read ({reason}).</source>
      <translation>无法读取（{reason}）。</translation>
    </message>
    <message>
      <source>It cannot be written ({reason}).</source>
      <translation>无法写入（{reason}）。</translation>
    </message>
    <message>
      <source>The file is cut short or damaged, at line {line}.</source>
      <translation>文件在第 {line} 行不完整或已损坏。</translation>
    </message>
    <message>
      <source>The label “{label}” is neither a whole number nor a name.</source>
      <translation>标签“{label}”既不是整数也不是名称。</translation>
    </message>
    <message>
      <source>It has {count:,} different labels, and the limit is {limit}.</source>
      <translation>它有 {count:,} 种不同的标签，而上限是 {limit}。</translation>
    </message>
    <message>
      <source>It is being read, so the result needs another name.</source>
      <translation>它是输入文件，请给结果另取一个名字。</translation>
    </message>
    <message>
      <source>Give the values to try with --values, not with --{name}.</source>
      <translation>请用 --values 给出要尝试的值，而不是用 --{name}。</translation>
    </message>
    <message>
      <source>Training needs at least two images.</source>
      <translation>训练至少需要两张图像。</translation>
    </message>
    <message>
      <source>There are no training images of the class {name}.</source>
      <translation>没有类别 {name} 的训练图像。</translation>
    </message>
    <message>
      <source>--{name} needs --features measures.</source>
      <translation>--{name} 需要 --features measures。</translation>
    </message>
    <message>
      <source>The data has no test split, so any images that the model learnt from count too.</source>
      <translation>数据没有测试集，因此模型学过的图像也计算在内。</translation>
    </message>
    <message>
      <source>Reading</source>
      <translation>正在读取</translation>
    </message>
    <message>
      <source>It was not written, since the run failed.</source>
      <translation>训练失败，因此没有写入。</translation>
    </message>
    <message>
      <source>On the images that train holds out: {score}.</source>
      <translation>在 train 留出的图像上：{score}。</translation>
    </message>
    <message>
      <source>The output cannot be written ({reason}).</source>
      <translation>无法写入输出（{reason}）。</translation>
    </message>
    <message>
      <source>It holds no images.</source>
      <translation>其中没有图像。</translation>
    </message>
    <message>
      <source>OpenCV's sample: Rahul Kavi and the OpenCV project (Apache-2.0 and BSD-3-Clause).</source>
      <translation>OpenCV 的示例数据：Rahul Kavi 与 OpenCV 项目（Apache-2.0 和 BSD-3-Clause）。</translation>
    </message>
    <message>
      <source>MNIST: Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0).</source>
      <translation>MNIST：Yann LeCun、Corinna Cortes 和 Christopher Burges（CC BY-SA 3.0）。</translation>
    </message>
    <message>
      <source>MNIST, with images that Digitlab generates from stroke templates; no person wrote those.</source>
      <translation>MNIST，加上 Digitlab 根据笔画模板生成的图像；后者并非真人书写。</translation>
    </message>
    <message>
      <source>{count:,} of the test images are also training images, which flatters the test.</source>
      <translation>有 {count:,} 张测试图像同时也是训练图像，测试结果因此偏高。</translation>
    </message>
    <message>
      <source>These are labels, and their images file is not beside them.</source>
      <translation>这是标签文件，但旁边没有对应的图像文件。</translation>
    </message>
    <message>
      <source>None of its arrays is a stack of square images: {names}.</source>
      <translation>其中没有一个数组是正方形图像的集合：{names}。</translation>
    </message>
    <message>
      <source>Arrays not used ({count:,}): {names}.</source>
      <translation>未使用的数组（{count:,} 个）：{names}。</translation>
    </message>
    <message>
      <source>It has {images:,} images but {labels:,} labels.</source>
      <translation>其中有 {images:,} 张图像，却有 {labels:,} 个标签。</translation>
    </message>
    <message>
      <source>Rows not used, above the table: {count:,}.</source>
      <translation>表格上方未使用的行：{count:,} 行。</translation>
    </message>
    <message>
      <source>Row {row} does not fit the bitmaps round it.</source>
      <translation>第 {row} 行与前后的位图不符。</translation>
    </message>
    <message>
      <source>It is a table of {count} features, not of square images. In Python, model.estimator takes those.</source>
      <translation>这是含 {count} 个特征的表格，不是正方形图像。在 Python 中可用 model.estimator 处理。</translation>
    </message>
    <message>
      <source>Row {row}, column {column} holds “{cell}”, which is not a number.</source>
      <translation>第 {row} 行第 {column} 列是“{cell}”，不是数。</translation>
    </message>
    <message>
      <source>Row {row}, column {column}</source>
      <translation>第 {row} 行第 {column} 列</translation>
    </message>
    <message>
      <source>Beside the label, its rows are one value short of a square image.</source>
      <translation>除去标签后，每行比正方形图像少一个值。</translation>
    </message>
    <message>
      <source>The folder “{name}” is not beside the folders of the classes.</source>
      <translation>文件夹“{name}”不在各类别文件夹的旁边。</translation>
    </message>
    <message>
      <source>Files not used ({count:,}): {names}.</source>
      <translation>未使用的文件（{count:,} 个）：{names}。</translation>
    </message>
    <message>
      <source>It holds data files and no pictures; open one of those files itself.</source>
      <translation>其中是数据文件而不是图片；请直接打开其中的文件。</translation>
    </message>
    <message>
      <source>The {count:,} validation images have joined the test images.</source>
      <translation>{count:,} 张验证图像已并入测试图像。</translation>
    </message>
    <message>
      <source>Save it as CSV, with a row for each image.</source>
      <translation>请另存为 CSV，每张图像一行。</translation>
    </message>
    <message>
      <source>Save its images and labels with numpy.savez.</source>
      <translation>请用 numpy.savez 保存其中的图像和标签。</translation>
    </message>
    <message>
      <source>Unpack it, and open what it holds.</source>
      <translation>请先解压，再打开其中的内容。</translation>
    </message>
    <message>
      <source>It could run code, so it is never loaded. If you trust it, save its arrays with numpy.savez.</source>
      <translation>它可能运行代码，因此绝不加载。如果你信任它，请用 numpy.savez 保存其中的数组。</translation>
    </message>
    <message>
      <source>Save its pages as PNG pictures.</source>
      <translation>请把各页另存为 PNG 图片。</translation>
    </message>
    <message>
      <source>Digitlab does not read {format} files. {advice}</source>
      <translation>Digitlab 不读取 {format} 文件。{advice}</translation>
    </message>
    <message>
      <source>Save it again with save -v7.</source>
      <translation>请用 save -v7 重新保存。</translation>
    </message>
    <message>
      <source>This is a web page, not a data set; the download may have failed.</source>
      <translation>这是网页而不是数据集；下载可能失败了。</translation>
    </message>
    <message>
      <source>Columns not used ({count:,}): {names}.</source>
      <translation>未使用的列（{count:,} 列）：{names}。</translation>
    </message>
    <message>
      <source>Row {row} does not mark exactly one class.</source>
      <translation>第 {row} 行没有恰好标出一个类别。</translation>
    </message>
    <message>
      <source>Row {row}, column {column} holds “{cell}”, which is not a label like the others.</source>
      <translation>第 {row} 行第 {column} 列是“{cell}”，与其他标签不同类。</translation>
    </message>
    <message>
      <source>These images are model-labelled: no person has checked the reader's answers.</source>
      <translation>这些图像由模型标注：识别器的答案未经人工核对。</translation>
    </message>
    <message>
      <source>This is not a whole OpenCV XML, YAML or JSON file.</source>
      <translation>这不是完整的 OpenCV XML、YAML 或 JSON 文件。</translation>
    </message>
    <message>
      <source>Two of its matrices have the same name.</source>
      <translation>其中有两个矩阵同名。</translation>
    </message>
    <message>
      <source>The matrix {name} does not hold the numbers that its size promises.</source>
      <translation>矩阵 {name} 的数值个数与其声明的大小不符。</translation>
    </message>
    <message>
      <source>Image {image}, value {value}</source>
      <translation>第 {image} 张图像的第 {value} 个值</translation>
    </message>
    <message>
      <source>It holds more than the limit of {limit:,} images of 28×28 pixels.</source>
      <translation>内容超过了 {limit:,} 张 28×28 像素图像的上限。</translation>
    </message>
    <message>
      <source>It has no labels called “{name}”. It has: {names}.</source>
      <translation>其中没有名为“{name}”的标签。现有：{names}。</translation>
    </message>
    <message>
      <source>It holds more than {limit} GB.</source>
      <translation>内容超过 {limit} GB。</translation>
    </message>
    <message>
      <source>This is not UTF-8 text; if it is a table, save it as CSV UTF-8.</source>
      <translation>这不是 UTF-8 文本；如果是表格，请另存为 CSV UTF-8。</translation>
    </message>
    <message>
      <source>Row {row} is too long to be an image.</source>
      <translation>第 {row} 行太长，不可能是图像。</translation>
    </message>
    <message>
      <source>This is not a data set: no rows of pixel values were found in it.</source>
      <translation>这不是数据集：其中没有找到像素值的行。</translation>
    </message>
    <message>
      <source>Row {row} or one soon after it cannot be read as numbers.</source>
      <translation>第 {row} 行或其后不远的一行无法读作数值。</translation>
    </message>
    <message>
      <source>Row {row} has {count} values, and should have {width}.</source>
      <translation>第 {row} 行有 {count} 个值，应为 {width} 个。</translation>
    </message>
    <message>
      <source>It spans more than {limit:,} cells. Save it as CSV.</source>
      <translation>它的范围超过 {limit:,} 个单元格。请另存为 CSV。</translation>
    </message>
    <message>
      <source>Sheets not used ({count:,}): {names}.</source>
      <translation>未使用的工作表（{count:,} 个）：{names}。</translation>
    </message>
    <message>
      <source>Drawing digits</source>
      <translation>正在生成数字</translation>
    </message>
    <message>
      <source>The images were stored transposed, and have been turned upright.</source>
      <translation>图像是转置存储的，已转为正立。</translation>
    </message>
    <message>
      <source>The images were dark on light, and have been inverted.</source>
      <translation>图像是浅底深字，已反色。</translation>
    </message>
    <message>
      <source>The images were {side}×{side}, and have been resized to 28×28.</source>
      <translation>图像原为 {side}×{side}，已缩放为 28×28。</translation>
    </message>
    <message>
      <source>It has no labels, so it can be classified but not trained or tested on.</source>
      <translation>它没有标签，所以可以识别，但不能用来训练或测试。</translation>
    </message>
    <message>
      <source>The labels could be any of: {names}. Choose in the preview, or with --labels NAME.</source>
      <translation>标签可能是以下任何一个：{names}。请在预览中选择，或使用 --labels NAME。</translation>
    </message>
    <message>
      <source>Classes with only one image: {names}.</source>
      <translation>只有一张图像的类别：{names}。</translation>
    </message>
    <message>
      <source>Images not used, having no labels: {count:,}.</source>
      <translation>因没有标签而未使用的图像：{count:,} 张。</translation>
    </message>
    <message>
      <source>Validation images not used: {count:,}.</source>
      <translation>未使用的验证图像：{count:,} 张。</translation>
    </message>
    <message>
      <source>{place} holds {value:g}, which does not fit the other pixels.</source>
      <translation>{place}是 {value:g}，与其他像素不符。</translation>
    </message>
    <message>
      <source>Its values are not ink levels: each pixel has been standardised. Use the original images.</source>
      <translation>这些值不是墨迹的深浅：每个像素都经过了标准化。请使用原始图像。</translation>
    </message>
    <message>
      <source>Converting</source>
      <translation>正在转换</translation>
    </message>
    <message>
      <source>The file is empty.</source>
      <translation>文件是空的。</translation>
    </message>
    <message>
      <source>This is one picture, not a data set. Use predict, or open the folder that it is in.</source>
      <translation>这是一张图片，不是数据集。请使用 predict，或打开它所在的文件夹。</translation>
    </message>
    <message>
      <source>Its choice of data makes no sense.</source>
      <translation>其中对数据的选择无效。</translation>
    </message>
    <message>
      <source>{count:,} of My digits are in this set already, and were left out.</source>
      <translation>“我的数字”中有 {count:,} 张已在此数据集中，未再加入。</translation>
    </message>
    <message>
      <source>That set has been deleted.</source>
      <translation>该数据集已被删除。</translation>
    </message>
    <message>
      <source>The set has no class called {name}.</source>
      <translation>该数据集中没有名为 {name} 的类别。</translation>
    </message>
    <message>
      <source>Two classes have the same name.</source>
      <translation>有两个类别同名。</translation>
    </message>
    <message>
      <source>Computing features</source>
      <translation>正在计算特征</translation>
    </message>
    <message>
      <source>Directions</source>
      <translation>方向</translation>
    </message>
    <message>
      <source>Edges</source>
      <translation>边缘</translation>
    </message>
    <message>
      <source>Bends</source>
      <translation>弯曲</translation>
    </message>
    <message>
      <source>Pairs</source>
      <translation>成对特征</translation>
    </message>
    <message>
      <source>Ink</source>
      <translation>墨量</translation>
    </message>
    <message>
      <source>Width</source>
      <translation>宽度</translation>
    </message>
    <message>
      <source>Symmetry</source>
      <translation>对称性</translation>
    </message>
    <message>
      <source>Ink in the top</source>
      <translation>上半部墨量</translation>
    </message>
    <message>
      <source>Ink on the left</source>
      <translation>左半部墨量</translation>
    </message>
    <message>
      <source>Ink in the centre</source>
      <translation>中心墨量</translation>
    </message>
    <message>
      <source>measures must be one or two of {choices}.</source>
      <translation>measures 必须是 {choices} 中的一个或两个。</translation>
    </message>
    <message>
      <source>{measure}, scaled</source>
      <translation>{measure}（标准化）</translation>
    </message>
    <message>
      <source>Raw pixels</source>
      <translation>原始像素</translation>
    </message>
    <message>
      <source>Pixels 0–1</source>
      <translation>像素 0–1</translation>
    </message>
    <message>
      <source>Pixels</source>
      <translation>像素</translation>
    </message>
    <message>
      <source>Direction that best parts the classes</source>
      <translation>最能区分类别的方向</translation>
    </message>
    <message>
      <source>Next best direction</source>
      <translation>次佳的方向</translation>
    </message>
    <message>
      <source>Direction across it</source>
      <translation>与它交叉的方向</translation>
    </message>
    <message>
      <source>Sweeping</source>
      <translation>正在扫描</translation>
    </message>
    <message>
      <source>A sweep needs at least {count} different training images of a class.</source>
      <translation>扫描需要某个类别至少有 {count} 张不同的训练图像。</translation>
    </message>
    <message>
      <source>The learning rate is too high: the cost rose instead of falling.</source>
      <translation>学习率太高：代价不降反升。</translation>
    </message>
    <message>
      <source>A sweep takes at most {count} values.</source>
      <translation>一次扫描最多 {count} 个值。</translation>
    </message>
    <message>
      <source>The number of images must be from 2 to {count:,}, since a fifth are kept for validation.</source>
      <translation>图像数量必须在 2 到 {count:,} 之间，因为有五分之一留作验证。</translation>
    </message>
    <message>
      <source>Classifying</source>
      <translation>正在识别</translation>
    </message>
    <message>
      <source>This is not a Digitlab model.</source>
      <translation>这不是 Digitlab 的模型文件。</translation>
    </message>
    <message>
      <source>OpenCV cannot compute these features; train on pixels to export.</source>
      <translation>OpenCV 无法计算这些特征；请用像素训练后再导出。</translation>
    </message>
    <message>
      <source>OpenCV's classes can only be whole numbers, of up to seven figures.</source>
      <translation>OpenCV 的类别只能是不超过七位的整数。</translation>
    </message>
    <message>
      <source>OpenCV has no softmax; train one-vs-rest to export.</source>
      <translation>OpenCV 没有 softmax；请用“一对其余”训练后再导出。</translation>
    </message>
    <message>
      <source>The run had not converged. The script goes on to the minimum, so it ends lower.</source>
      <translation>这次训练尚未收敛。脚本会一直走到最小值，所以最终代价更低。</translation>
    </message>
    <message>
      <source>measures must be a list, and scaled true or false.</source>
      <translation>measures 必须是列表，scaled 必须是 true 或 false。</translation>
    </message>
    <message>
      <source>There is no setting called {name}.</source>
      <translation>没有名为 {name} 的设置。</translation>
    </message>
    <message>
      <source>This method finds its own step size.</source>
      <translation>这种方法会自己确定步长。</translation>
    </message>
    <message>
      <source>Only mini-batch descent picks batches.</source>
      <translation>只有小批量梯度下降才需要分批。</translation>
    </message>
    <message>
      <source>There is no penalty to weigh.</source>
      <translation>没有正则项，无需设置强度。</translation>
    </message>
    <message>
      <source>Two classes need only one sigmoid.</source>
      <translation>两个类别只需要一个 sigmoid。</translation>
    </message>
    <message>
      <source>With more than two classes, the highest score wins.</source>
      <translation>多于两个类别时，得分最高者胜出。</translation>
    </message>
    <message>
      <source>OpenCV's rule takes the images in order.</source>
      <translation>OpenCV 的规则按顺序取图像。</translation>
    </message>
    <message>
      <source>The learning rate is too high. A trial at {rate:g} worked.</source>
      <translation>学习率太高。已试过 {rate:g}，可以正常下降。</translation>
    </message>
    <message>
      <source>Training needs images of at least two different classes.</source>
      <translation>训练至少需要两个不同类别的图像。</translation>
    </message>
    <message>
      <source>Trying lower rates</source>
      <translation>正在尝试更低的学习率</translation>
    </message>
    <message>
      <source>This is not a Digitlab lesson: see “{key}” in step {number}.</source>
      <translation>这不是 Digitlab 的课程：请检查第 {number} 步中的“{key}”。</translation>
    </message>
    <message>
      <source>This is not a Digitlab lesson.</source>
      <translation>这不是 Digitlab 的课程文件。</translation>
    </message>
    <message>
      <source>{name} must be one of {choices}.</source>
      <translation>{name} 必须是 {choices} 之一。</translation>
    </message>
    <message>
      <source>My digits is kept by the window. Export it there, and name that file.</source>
      <translation>“我的数字”由窗口保存。请在窗口中导出，再指定导出的文件。</translation>
    </message>
    <message>
      <source>The picture has more than {limit} megapixels.</source>
      <translation>图片超过了 {limit} 百万像素。</translation>
    </message>
    <message>
      <source>A picture is an array of numbers: rows, columns, and perhaps 3 or 4 channels.</source>
      <translation>图片应是数值数组：行、列，以及可选的 3 或 4 个通道。</translation>
    </message>
    <message>
      <source>This is not a whole PNG, JPEG, BMP, WebP, TIFF, GIF or HEIC picture.</source>
      <translation>这不是完整的 PNG、JPEG、BMP、WebP、TIFF、GIF 或 HEIC 图片。</translation>
    </message>
    <message>
      <source>HEIC needs pi-heif, which is not installed. Save the picture as JPEG.</source>
      <translation>打开 HEIC 需要 pi-heif，但它没有安装。请把图片另存为 JPEG。</translation>
    </message>
  </context>
</TS>